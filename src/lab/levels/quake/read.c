#include "lab/levels/quake/read.h"

#include "lab/levels/presets.h"
#include "lab/levels/quake/reading.h"

#include <stdlib.h>

/* In tests of a plane or a box. */
static const double most_effort = 5e8;

static bool start_scene(us_draft *draft, us_error *error) {
    us_scene_draft *scene = draft->scene = us_scene_draft_create(error);
    if (!scene)
        return false;
    scene->up = US_UP_Z;
    scene->mesh = US_MESH_FOR_SHOW;
    scene->preset = US_QUAKE;
    scene->metres = us_preset_metres(US_QUAKE);
    scene->states_units = true;
    return us_scene_lock(scene, "silver", &(int32_t){0}, error) &&
           us_scene_lock(scene, "gold", &(int32_t){0}, error);
}

static bool add_actors(us_quake_reading *r) {
    static bool (*const adders[])(us_quake_reading *,
                                  us_actor *) = {[US_AS_WALL] = us_quake_add_wall,
                                                 [US_AS_PLAT] = us_quake_add_plat,
                                                 [US_AS_TRAIN] = us_quake_add_train,
                                                 [US_AS_DOOR] = us_quake_add_door,
                                                 [US_AS_SECRET_DOOR] = us_quake_add_secret_door,
                                                 [US_AS_BUTTON] = us_quake_add_button,
                                                 [US_AS_TRIGGER] = us_quake_add_trigger,
                                                 [US_AS_TELEPORTER] = us_quake_add_teleporter,
                                                 [US_AS_PUSH] = us_quake_add_push,
                                                 [US_AS_HURT] = us_quake_add_hurt,
                                                 [US_AS_EXIT] = us_quake_add_exit,
                                                 [US_AS_ITEM] = us_quake_add_item,
                                                 [US_AS_MONSTER] = us_quake_add_monster};
    for (us_actor *a = r->actors; a < r->end; a++)
        if (a->part == US_AS_WORLD && !us_quake_add_world(r, a))
            return us_draft_blame_line(r->draft, a->entity->line);
    for (us_actor *a = r->actors; a < r->end; a++) {
        bool shaped = !us_bounds_are_empty(&a->box) || a->part >= US_AS_ITEM;
        if (adders[a->part] && shaped && !adders[a->part](r, a))
            return us_draft_blame_line(r->draft, a->entity->line);
    }
    return true;
}

static bool hand_over(us_quake_reading *r) {
    us_scene_draft *scene = r->draft->scene;
    if (r->obstacle_count == 0)
        return US_FAIL(r->error, "the map has no solid brushes to walk on");
    r->draft->logic.built.death_resets = r->draft->logic.built.one_key_each = true;
    scene->brush_count = (int32_t)r->brush_count;
    scene->mover_count = (int32_t)r->mover_count;
    us_draft_note(r->draft, false,
                  "it has %zu brushes, and the entities of one player at skill 1, \"Normal\". "
                  "Monsters stay where they appear, and their strengths are assumed",
                  r->brush_count);
    return (scene->brushes = us_pool_copy(&scene->pool, r->brushes, r->brush_count,
                                          sizeof(us_brush), r->error)) &&
           (scene->movers =
                us_pool_copy(&scene->pool, r->movers, r->mover_count, sizeof(us_mover), r->error));
}

bool us_quake_read(us_draft *draft, us_error *error) {
    draft->format = "Quake map";
    draft->effort = most_effort;
    us_quake_reading r = {.draft = draft, .error = error};
    us_map_entity *entities = NULL;
    int count;
    bool ok = us_map_parse(draft, &entities, &count, error) && start_scene(draft, error) &&
              us_quake_cast(&r, entities, count);
    for (us_actor *a = r.actors; ok && a != r.end; a++)
        ok = a->part <= US_AS_WORLD || us_quake_measure(&r, a);
    ok = ok && us_quake_link_doors(&r) && us_quake_find_victims(&r) && us_quake_find_causes(&r) &&
         add_actors(&r) && us_quake_add_start(&r) && us_quake_wire(&r) && hand_over(&r);
    free(entities);
    free(r.brushes);
    free(r.movers);
    free(r.sources);
    free(r.obstacles);
    return ok;
}

#include "lab/levels/edits/edited.h"

#include "lab/levels/edits/rebuild.h"
#include "runtime/world/sectors/bake.h"

#include <assert.h>
#include <string.h>

/* A level does not remember which marker a target came from. It is the nearest of its kind. */
static bool move_marker(const us_level *level, const us_level_edit *edit, us_scene *scene,
                        us_pool *pool, us_error *error) {
    const us_target *target = edit->thing == US_THE_START ? NULL : &level->targets[edit->thing];
    us_vec3 was = us_grid_place(&level->grid, target ? target->floor : level->start_floor);
    us_marker *markers =
                  us_pool_copy(pool, scene->markers, scene->marker_count, sizeof *markers, error),
              *nearest = NULL;
    if (!markers)
        return false;
    for (us_marker *m = markers; m < markers + scene->marker_count; m++)
        if (m->kind == (target ? target->kind : US_MARKER_START) &&
            (m->kind != US_FIND_KEY || m->lock == target->lock) &&
            (!nearest || us_distance3(us_level_from_scene(level, m->at), was) <
                             us_distance3(us_level_from_scene(level, nearest->at), was)))
            nearest = m;
    if (!nearest)
        return US_FAIL(error, "%s is a part of the map's walls, and only its editor can move it",
                       us_thing_words(level, edit->thing).text);
    us_level_to_scene(level, us_grid_place(&level->grid, edit->floor), nearest->at);
    nearest->triangle_count = 0;
    scene->markers = markers;
    return true;
}

static us_level *rebuild(const us_level *level, const us_level_edit *edit, us_pool *scratch,
                         us_error *error) {
    if (!level->scene)
        return us_edit_cells(level, edit, scratch, error);
    const us_sector_source *sectors = level->grid.floors->sectors;
    if (edit->kind != US_MOVE_THING)
        return sectors ? us_edit_sectors(level, edit, scratch, error)
                       : us_edit_triangles(level, edit, scratch, error);
    us_scene scene = sectors ? sectors->scene : *level->scene;
    if (!move_marker(level, edit, &scene, scratch, error))
        return NULL;
    return sectors ? us_level_bake_sectors(&(us_sector_source){scene, sectors->map},
                                           &(us_sector_losses){0}, error)
                   : us_level_bake(&scene, error);
}

/* What its file said, beside its shape. */
static bool inherit(us_level *level, const us_level *from, us_error *error) {
    us_pool *pool = &level->pool;
    level->frame = from->frame;
    level->rule_count = from->rule_count;
    level->rules = us_pool_copy(pool, from->rules, from->rule_count, sizeof *from->rules, error);
    level->unknown_count = from->unknown_count;
    level->unknowns = US_NEW(pool, const char *, from->unknown_count, error);
    bool ok = level->rules && level->unknowns;
    for (int i = 0; ok && i < from->unknown_count; i++)
        ok = (level->unknowns[i] = us_pool_string(pool, from->unknowns[i],
                                                  strlen(from->unknowns[i]), error)) != NULL;
    return ok && (!from->avoided || (level->avoided = us_pool_copy(
                                         pool, from->avoided,
                                         (size_t)from->grid.width * from->grid.height, 1, error)));
}

/* A baked level's cells may have shifted. */
static us_vec3 place_in(const us_level *level, const us_level *from, int floor) {
    double point[3];
    if (!from->scene)
        return us_grid_place(&from->grid, floor);
    us_level_to_scene(from, us_grid_place(&from->grid, floor), point);
    return us_level_from_scene(level, point);
}

/* A level numbers its things by where they lie, and a move must not change what they are called. */
static void keep_numbers(us_level *level, const us_level *from, const us_level_edit *edit) {
    bool taken[US_MOST_TARGETS] = {0};
    if (memcmp(level->of_kind, from->of_kind, sizeof level->of_kind) != 0)
        return;
    for (int old = 0; old < from->target_count; old++) {
        bool moved = edit->kind == US_MOVE_THING && edit->thing == old;
        us_vec3 place = place_in(level, from, moved ? edit->floor : from->targets[old].floor);
        int nearest = -1;
        float least = INFINITY;
        for (int i = 0; i < level->target_count; i++) {
            float distance = us_distance3(us_target_place(level, &level->targets[i]), place);
            if (!taken[i] && level->targets[i].kind == from->targets[old].kind &&
                distance < least) {
                nearest = i;
                least = distance;
            }
        }
        assert(nearest >= 0);
        taken[nearest] = true;
        level->targets[nearest].number = from->targets[old].number;
    }
}

us_level *us_level_edited(const us_level *level, const us_level_edit *edit, us_error *error) {
    us_pool scratch = {0};
    us_level *edited = rebuild(level, edit, &scratch, error);
    us_pool_free(&scratch);
    if (edited)
        keep_numbers(edited, level, edit);
    if (!edited || inherit(edited, level, error))
        return edited;
    us_level_free(edited);
    return NULL;
}

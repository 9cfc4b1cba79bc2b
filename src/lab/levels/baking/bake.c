#include "lab/levels/baking/bake.h"

#include "lab/levels/baking/frame.h"
#include "lab/levels/baking/heights.h"
#include "lab/levels/baking/markers.h"
#include "lab/levels/baking/proportions.h"
#include "lab/levels/scene/wiring.h"
#include "runtime/world/bake/bake.h"
#include "runtime/world/logic/box.h"
#include "runtime/world/sectors/bake.h"

#include <string.h>

static json_t *place_json(const us_place *place) {
    json_t *json = json_array();
    for (int i = 0; i < place->count; i++)
        json = us_json_push(json, json_real(place->at[i]));
    return json;
}

/* As a NAME.level.json has them. NULL if memory runs out. */
static json_t *places_to_add(const us_choices *choices, const us_place *ends) {
    if (!ends)
        return json_incref(choices->json);
    static const char *const ways[] = {"ladders", "teleporters", "jump_pads",
                                       "lifts",   "one_way",     "barriers"};
    json_t *places =
        json_pack("{so so}", "start", place_json(&ends[0]), "targets", place_json(&ends[1]));
    for (int i = 0; i < US_COUNT(ways); i++)
        if (json_object_get(choices->json, ways[i]))
            places =
                us_json_with(places, ways[i], json_incref(json_object_get(choices->json, ways[i])));
    return places;
}

static us_scene settings_of(const us_draft *draft, const us_body_rules *body, bool counts_cells) {
    const us_choices *choices = draft->choices;
    us_scene scene = us_scene_defaults();
    memcpy(scene.offset, draft->scene->offset, sizeof scene.offset);
    scene.up = draft->scene->up;
    scene.mesh = choices->mesh != US_MESH_EITHER ? choices->mesh : draft->scene->mesh;
    if (draft->scene->brush_count > 0) {
        scene.mesh = draft->scene->mesh;
        scene.brushes = draft->scene->brushes;
        scene.brush_count = draft->scene->brush_count;
        scene.movers = draft->scene->movers;
        scene.mover_count = draft->scene->mover_count;
        scene.logic = draft->logic.built;
    }
    scene.body = *body;
    /* Cells in which places are counted are about as wide as the body, and too coarse for it. */
    scene.cell_size = counts_cells || isnan(choices->cell_size) ? 0 : (float)choices->cell_size;
    return scene;
}

static us_level *bake(const us_draft *draft, us_scene scene, bool with_markers,
                      us_marker_excuse excuse, us_error *error) {
    const us_scene_draft *read = draft->scene;
    scene.vertices = read->vertices;
    scene.vertex_count = (int32_t)read->vertex_count;
    scene.triangles = read->triangles;
    scene.triangle_count = (int32_t)read->triangle_count;
    scene.markers = read->markers;
    scene.marker_count = with_markers ? (int32_t)read->marker_count : 0;
    return us_work_may_go_on(draft->work, error)
               ? us_level_bake_with(&scene, (us_bake_options){excuse, NULL}, error)
               : NULL;
}

/* As a marker's kind. It is past all others, so that the rest of that baking passes over it. */
enum { LEFT_OUT = INT16_MAX };

typedef struct excusing {
    us_draft *draft;
    size_t own;         /* The first so many markers are the file's, and the rest were chosen. */
    double reach;       /* The highest above its floor that the body gets at. */
    us_error doubt;     /* About the scene's size, to follow a fault. */
    const char *blamed; /* The name of one of the file's that was not excused. */
} excusing;

/* A point that was typed means the floor under it, and a start drops. An object stays put. */
static bool may_land(void *context, int index, double height, us_error *error) {
    const excusing *e = context;
    const us_marker *marker = &e->draft->scene->markers[index];
    const us_marker_object *object = us_scene_object_of(e->draft->scene, marker);
    if ((size_t)index >= e->own || !object || marker->kind == US_MARKER_START ||
        object->foot - height <= e->reach)
        return true;
    us_error fault;
    us_error_set(&fault,
                 "the object \"%.60s\" at %s hangs %.4g units above the floor; it must be within "
                 "%.4g, which is the body's height plus the rules \"jump\" and \"reach\"",
                 object->name, us_point_text(marker->at).text, object->foot - height, e->reach);
    if (!e->draft->choices->guesses)
        return US_FAIL(error, "%s", fault.message);
    us_draft_note(e->draft, true, "%s. It was put on the floor", fault.message);
    return true;
}

/*
 * A coin over a pit, or a ladder that only leans on a wall, need not stop a playtest. What was
 * typed is meant exactly.
 */
static bool excuse_marker(void *context, int index, const char *fault) {
    excusing *e = context;
    us_marker *marker = &e->draft->scene->markers[index];
    if ((size_t)index >= e->own)
        return false;
    if (e->draft->leniency == US_STRICT && marker->kind != US_FIND_PICKUP &&
        marker->kind != US_MARKER_LADDER) {
        const us_marker_object *object = us_scene_object_of(e->draft->scene, marker);
        e->blamed = object && *object->name ? object->name : NULL;
        return false;
    }
    us_draft_note(e->draft, true, "%s. It was left out%s", fault,
                  marker->kind == US_MARKER_START ? e->doubt.message : "");
    marker->kind = LEFT_OUT;
    return true;
}

static us_level *bake_with_markers(us_draft *draft, us_scene scene, size_t chosen, double reach,
                                   us_error *error) {
    size_t count = draft->scene->marker_count;
    excusing e = {draft, count - chosen, scene.body.height + scene.body.jump + reach,
                  us_doubt_about_units(draft, &scene.body), NULL};
    us_error fault;
    us_level *level =
        bake(draft, scene, true, (us_marker_excuse){excuse_marker, &e, may_land}, &fault);
    if (!level) {
        us_error_set_as(error, fault.kind,
                        e.blamed ? "%s. Move it, or give " US_PARAM "object \"%.60s=ignore\"%s"
                                 : "%s%s%s",
                        fault.message, e.blamed ? e.blamed : "",
                        fault.kind == US_ERROR_INPUT ? e.doubt.message : "");
        return NULL;
    }
    us_markers_remove(draft->scene, LEFT_OUT);
    if (draft->scene->marker_count == count)
        return level;
    /* A level is stored as its scene, which must then bake with no excuses. */
    us_level_free(level);
    return bake(draft, scene, true, (us_marker_excuse){0}, error);
}

/* Only baking shows which faces in a cell are floors, and not ceilings or the insides of things. */
static bool add_places_in_cells(us_draft *draft, json_t *places, us_scene *scene,
                                const us_ruled_cells *cells, us_error *error) {
    us_level *bare = bake(draft, *scene, false, (us_marker_excuse){0}, error);
    if (!bare)
        return false;
    scene->mesh = us_level_scene(bare)->mesh;
    bool ok = us_markers_add_cells(draft, places, bare, cells, error);
    us_level_free(bare);
    return ok;
}

static void note_reading(us_draft *draft, const us_level *level, double metres) {
    const us_scene *scene = us_level_scene(level);
    const us_body_rules *body = &scene->body;
    const us_choices *choices = draft->choices;
    if (!draft->scene->sectors && scene->brush_count == 0)
        us_draft_note(
            draft, false, "its %d triangles were taken as %s, with %c up", scene->triangle_count,
            scene->mesh == US_MESH_NAVIGATION ? "a navigation mesh, whose every edge is a wall"
                                              : "geometry, with walls and ceilings",
            scene->up == US_UP_Z ? 'z' : 'y');
    us_draft_note(draft, false, "a unit is %g m, as %s", metres,
                  !isnan(choices->metres)          ? "chosen"
                  : metres != draft->scene->metres ? "the rules imply"
                  : draft->scene->states_units     ? "the file says"
                                                   : "nothing says otherwise");
    us_draft_note(
        draft, false,
        "the body is %g wide and %g tall; it walks up steps of %g and slopes of %g degrees, jumps "
        "%g high and %g far, and drops %g. Cells are %.3g wide",
        2 * body->radius, body->height, body->step, body->slope, body->jump, body->leap, body->drop,
        scene->cell_size);
    if (scene->cell_size > 2.01 * scene->body.radius)
        us_draft_note(draft, true,
                      "cells of %g are wider than the body, so doorways and stairs may be lost; "
                      "leave out " US_PARAM "cell-size",
                      scene->cell_size);
    const char *advice = draft->scene->backdrop.advice;
    if (advice && isnan(choices->cell_size) && scene->cell_size > body->radius)
        us_draft_note(draft, true,
                      "the scene is so large that its cells are %.3g wide, and narrow doorways may "
                      "be lost. %s",
                      scene->cell_size, advice);
}

static us_level *bake_sectors(us_draft *draft, const us_laid_rules *rules, json_t *places,
                              us_error *error) {
    if (us_places_in_cells(places)) {
        us_error_set(error,
                     "each place on a map of sectors needs three numbers, such as 64,-320,0");
        return NULL;
    }
    if (!us_markers_add_points(draft, places, error) ||
        !us_markers_choose_start(draft, places, error))
        return NULL;
    us_sector_source source = {settings_of(draft, &rules->body, false), draft->scene->sectors->map};
    source.scene.logic = draft->scene->sectors->scene.logic;
    source.scene.markers = draft->scene->markers;
    source.scene.marker_count = (int32_t)draft->scene->marker_count;
    us_sector_losses losses;
    us_level *level = us_level_bake_sectors(&source, &losses, error);
    if (!level)
        return NULL;
    note_reading(draft, level, rules->metres);
    us_frame_scene(draft, level, &(us_ruled_cells){.up = US_UP_Z});
    if (losses.ways)
        us_draft_unknown(draft, "so many sectors move in one place that some ways were left out");
    if (losses.enemies > 0)
        us_draft_unknown(draft,
                         "of the monsters whose death does something, %d begin out of the player's "
                         "sight, and monsters are taken to stay where they are",
                         losses.enemies);
    if (losses.keys > 0)
        us_draft_note(draft, true,
                      "%d of the keys lie where the player cannot take them, and were left out",
                      losses.keys);
    return level;
}

/* Whether the nearest solid under a mechanism's middle is a floor that was kept. */
static bool hangs_over_floor(const us_level *level, const us_mechanism *m) {
    us_cell_box box = us_box_in_cells(&level->placement, m);
    us_vec middle = us_each_limited(us_between(us_flat(box.low), us_flat(box.high), 0.5f), 1e6f);
    us_solid_range solids =
        us_solids_in(level->grid.floors, us_floor(middle.x), us_floor(middle.y));
    bool floor = false;
    for (const us_solid *s = solids.first; s < solids.end; s++)
        floor = s->floor >= 0 && s->low < box.high.z ? s->floor > 0 : floor;
    return floor;
}

/* Zones are of floors, with the doors as they are at first, and no enemy leaves its place. */
static void doubt_the_unseen(us_draft *draft, const us_level *level) {
    if (level->lost_links)
        us_draft_unknown(draft, "so many doors move in one place that some ways were left out");
    for (int i = 0; level->scene->brush_count > 0 && i < level->logic.mechanism_count; i++) {
        const us_mechanism *m = &level->logic.mechanisms[i];
        if (m->effect_count == 0 || level->zones.floors[i])
            continue;
        if (m->kind == US_PLATE && hangs_over_floor(level, m))
            us_draft_unknown(draft, "%s can be touched only in the air, and is left out",
                             us_mechanism_words_of(m).text);
        if (m->range > 2 * level->scene->body.radius)
            us_draft_unknown(draft, "%s is in sight of no floor at first, and is left out",
                             us_mechanism_words_of(m).text);
    }
}

us_level *us_draft_bake(us_draft *draft, const us_laid_rules *rules, const us_place *ends,
                        us_error *error) {
    const us_body_rules *body = &rules->body;
    json_t *places = places_to_add(draft->choices, ends);
    bool has_cells = us_places_in_cells(places) != NULL,
         counts_cells =
             has_cells || draft->choices->in_cells || us_places_in_cells(draft->choices->json);
    us_ruled_cells cells = us_rule_cells(draft->scene, draft->choices);
    us_scene scene = settings_of(draft, body, counts_cells);
    if (ends)
        us_markers_keep_ways(draft->scene);
    if (json_object_get(places, "start"))
        us_markers_remove(draft->scene, US_MARKER_START);
    if (places && draft->scene->sectors) {
        us_level *level = bake_sectors(draft, rules, places, error);
        json_decref(places);
        return level;
    }
    bool ok = (places || US_NO_MEMORY(error)) && us_body_rules_check(body, error) &&
              (scene.brush_count > 0 ||
               (us_keep_heights(draft, body, error) && us_check_proportions(draft, &scene, error)));
    size_t own = draft->scene->marker_count;
    ok = ok && us_markers_add_points(draft, places, error) &&
         (!has_cells || add_places_in_cells(draft, places, &scene, &cells, error));
    size_t chosen = draft->scene->marker_count - own;
    ok = ok && us_markers_choose_start(draft, places, error) &&
         us_scene_wire(draft, 1 / rules->metres, ends, error);
    scene.logic = draft->logic.built;
    json_decref(places);
    us_level *level =
        ok ? bake_with_markers(draft, scene, chosen, rules->values.reach, error) : NULL;
    if (level) {
        us_scene_doubt_devices(draft, level);
        note_reading(draft, level, rules->metres);
        us_frame_scene(draft, level, &cells);
        doubt_the_unseen(draft, level);
    }
    return level;
}

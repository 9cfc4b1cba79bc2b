#include "lab/studio/page/view.h"

#include "lab/levels/baking/points.h"
#include "lab/levels/maps/looks.h"
#include "lab/recordings/scenery.h"
#include "lab/text/settings.h"
#include "runtime/world/relief.h"
#include "runtime/world/saved_level.h"

#include <stdlib.h>
#include <string.h>

json_t *us_place_json(us_vec3 place) {
    return json_pack("[ooo]", us_json_number(place.x), us_json_number(place.y),
                     us_json_number(place.z));
}

json_t *us_lasting_box_json(const us_level *level, us_cell_box box) {
    const double *origin = level->placement.origin, unit = us_level_unit(level);
    return us_json_figures((double[]){origin[0] + unit * box.low.x, origin[1] + unit * box.low.y,
                                      origin[2] + unit * box.low.z, origin[0] + unit * box.high.x,
                                      origin[1] + unit * box.high.y, origin[2] + unit * box.high.z},
                           6);
}

/* Stretches of a row that are alike: x, y, length, height, storey, and a door's lock or -1. */
static json_t *floors_json(const us_level *level) {
    const us_grid *grid = &level->grid;
    int storeys = us_storey_count(grid->floors);
    float(*runs)[6] = us_alloc(storeys, sizeof *runs, NULL);
    us_text bytes = {.failed = !runs};
    for (int floor = 1; runs && floor < (int)us_grid_size(grid); floor++) {
        if (!grid->open[floor])
            continue;
        const us_door *door = us_level_door_on(level, floor);
        us_cell cell = us_grid_cell(grid, floor);
        int storey = us_grid_storey(grid, floor);
        const float own[] = {(float)cell.x,
                             (float)cell.y,
                             0,
                             us_grid_height(grid, floor),
                             (float)storey,
                             door ? (float)door->lock : -1};
        float *run = runs[storey];
        if (run[2] == 0 || own[0] != run[0] + run[2] || own[1] != run[1] || own[5] != run[5] ||
            fabsf(own[3] - run[3]) > level->body.height / 24) {
            us_text_add(&bytes, (const char *)run, run[2] > 0 ? sizeof own : 0);
            memcpy(run, own, sizeof own);
        }
        run[2]++;
    }
    if (runs)
        us_text_add(&bytes, (const char *)runs, storeys * sizeof *runs);
    free(runs);
    return us_json_base64(&bytes);
}

static json_t *marker_json(const us_level *level, int thing, const char *const *key_colours) {
    const us_target *t = thing == US_THE_START ? NULL : &level->targets[thing];
    int floor = t ? t->floor : level->start_floor;
    return json_pack("{si ss si ss so si ss?}", "thing", thing, "kind",
                     t ? us_target_kinds[t->kind] : "start", "number", t ? t->number : 0, "name",
                     us_thing_words(level, thing).text, "at",
                     us_place_json(us_grid_place(&level->grid, floor)), "storey",
                     us_grid_storey(&level->grid, floor), "colour",
                     t && t->kind == US_FIND_KEY ? key_colours[t->lock] : NULL);
}

static json_t *markers_json(const us_level *level) {
    const char *colours[US_KEY_LOCKS];
    us_key_colours(level, colours);
    json_t *list = json_array();
    for (int thing = level->has_start ? US_THE_START : 0; thing < level->target_count; thing++)
        list = us_json_push(list, marker_json(level, thing, colours));
    return list;
}

static json_t *regions_json(const us_level *level) {
    json_t *list = json_array();
    for (int i = 0; i < level->logic.mechanism_count; i++) {
        const us_mechanism *m = &level->logic.mechanisms[i];
        if (m->kind != US_REGION || !m->name || !level->zones.floors[i])
            continue;
        us_cell_box box = us_box_in_cells(&level->placement, m);
        box.low.z = box.high.z = us_grid_height(&level->grid, level->zones.floors[i]);
        list = us_json_push(list, json_pack("{ss so si}", "name", m->name, "box",
                                            us_lasting_box_json(level, box), "storey",
                                            us_grid_storey(&level->grid, level->zones.floors[i])));
    }
    return list;
}

/* Both ends of each teleporter. A pad of many cells has a link from each, to one place. */
static json_t *teleports_json(const us_level *level) {
    enum { MOST_SHOWN = 200 };
    const us_floors *floors = level->grid.floors;
    json_t *list = json_array();
    for (int i = 0, last = 0;
         floors && i < floors->first_link[floors->count] && json_array_size(list) < MOST_SHOWN;
         i++) {
        const us_link *link = &floors->links[i];
        if (link->kind != US_LINK_TELEPORT || link->to == last)
            continue;
        last = link->to;
        list = us_json_push(list, json_pack("[oo]",
                                            us_place_json(us_grid_place(&level->grid, link->from)),
                                            us_place_json(us_grid_place(&level->grid, link->to))));
    }
    return list;
}

static json_t *storeys_json(const us_level *level) {
    const us_floors *floors = level->grid.floors;
    json_t *list = json_array();
    for (int i = 0; floors && i < floors->storey_count; i++)
        list = us_json_push(
            list, json_sprintf("heights %s to %s",
                               us_height_words(level, floors->storeys[i].least.height).text,
                               us_height_words(level, floors->storeys[i].most.height).text));
    return list;
}

static json_t *offer_json(const us_level *level, const char *kind, const char *words, int floor) {
    return json_pack("{ss ss so si}", "kind", kind, "words", words, "at",
                     us_place_json(us_grid_place(&level->grid, floor)), "storey",
                     us_grid_storey(&level->grid, floor));
}

/* A scene has roofs and cellars that look like any floor, so the likeliest places are offered. */
static json_t *likely_places_json(const us_level *level) {
    json_t *list = json_array();
    us_areas areas = {.count = 0};
    int farthest = 0;
    if (level->scene && !level->has_start)
        us_find_areas(level, &areas, NULL);
    for (int i = 0; i < areas.count; i++) {
        us_text words = {0};
        us_put_area(&words, level, &areas.of[i]);
        list = us_json_push(list,
                            offer_json(level, "start", us_text_string(&words), areas.of[i].middle));
        us_text_free(&words);
    }
    if (level->scene && level->has_start && !us_level_has_goal(level) &&
        us_find_farthest(level, level->start_floor, &farthest, NULL))
        list = us_json_push(
            list, offer_json(level, "target", "the farthest place from the start", farthest));
    return list;
}

/* With the values in the level's own units. */
static json_t *rules_json(const us_level *level, const us_explore_rules *in_cells) {
    const us_fields *fields = us_explore()->rules;
    us_explore_rules rules = us_rules_in_units(level, *in_cells);
    json_t *list = us_fields_json(fields), *values = us_settings_json(fields, &rules);
    for (int i = 0; list && i < fields->count; i++)
        json_object_update_new(json_array_get(list, i),
                               json_pack("{ss sO?}", "help", fields->fields[i].help, "value",
                                         json_object_get(values, fields->fields[i].name)));
    json_decref(values);
    return list;
}

static us_setup setup_of(const us_studio *studio) {
    return (us_setup){.entry = &us_explore_entry,
                      .game = us_explore(),
                      .rules = (void *)us_studio_rules(studio),
                      .level = (void *)us_studio_level(studio)};
}

/* A baked level's text is long, and only playing takes it. */
static json_t *scene_json(const us_studio *studio, bool plays, us_error *error) {
    us_setup setup = setup_of(studio);
    const us_level *level = setup.level;
    us_pool pool = {0};
    const char *text = plays || !level->scene ? us_level_save(level, &pool, error) : "";
    json_t *scene =
        text ? us_scene_json(setup.game, studio->shown->file->name, text, setup.rules) : NULL;
    us_pool_free(&pool);
    if (!text || (scene && us_scene_add_scenery(scene, &setup, plays)))
        return scene;
    json_decref(scene);
    us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
    return NULL;
}

json_t *us_studio_play_json(const us_studio *studio, us_error *error) {
    us_setup setup = setup_of(studio);
    json_t *scene = scene_json(studio, true, error);
    return scene ? json_pack("{so so}", "scene", scene, "fields", us_play_fields_json(&setup))
                 : NULL;
}

json_t *us_studio_view_json(const us_studio *studio) {
    const us_level *level = us_studio_level(studio);
    const us_level_file *file = studio->shown->file;
    bool has_heights = level->grid.floors && !us_relief_is_empty(level);
    return json_pack(
        "{si si si so sf sf si sb sb ss ss? so so so so so so so so}", "number", studio->view,
        "width", level->grid.width, "height", level->grid.height, "origin",
        us_json_figures(level->placement.origin, 3), "unit", us_level_unit(level), "tall",
        (double)level->body.height, "margin", level->scene ? us_footing_slack(level) : 0,
        "has_heights", has_heights, "is_scene", level->scene != NULL, "facts",
        us_phrase("%s, %s", us_capitalised(us_words_of(file->format)).text,
                  us_size_words(level).text)
            .text,
        "art", file->art, "floors", floors_json(level), "storeys", storeys_json(level), "teleports",
        teleports_json(level), "markers", markers_json(level), "regions", regions_json(level),
        "likely", likely_places_json(level), "rules", rules_json(level, us_studio_rules(studio)),
        "scene", scene_json(studio, false, NULL));
}

/* The level, rules and view of a step. */
#include "lab/jobs/serve/study_file.h"
#include "runtime/world/saved_level.h"

/* The page holds the whole level, and the server a match for each player. */
enum { LONGEST_SIDE = 512 };

bool us_set_scene(json_t *node, const char *name, const us_level *level,
                  const us_explore_rules *rules, const char *view, us_error *error) {
    bool on_grid = rules->move == US_MOVE_GRID;
    view = *view ? view : on_grid ? "above" : "first-person";
    if (!us_is_among(view, on_grid ? "above" : "first-person above"))
        return US_FAIL(error, "\"view\" must be %sabove%s", on_grid ? "" : "first-person or ",
                       on_grid ? ", as players move on a grid" : "");
    if (US_MAX(level->grid.width, level->grid.height) > LONGEST_SIDE)
        return US_FAIL(
            error, "\"%s\" is %d x %d cells, and a page takes at most %d a side; use larger cells",
            name, level->grid.width, level->grid.height, LONGEST_SIDE);
    us_pool pool = {0};
    const char *text = us_explore_check(level, rules, error) || US_FAIL_AT(error, "%s", name)
                           ? us_level_save(level, &pool, error)
                           : NULL;
    bool ok =
        text &&
        ((json_object_set_new(node, "scene", us_scene_json(us_explore(), name, text, rules)) == 0 &&
          json_object_set_new(json_object_get(node, "body"), "view", json_string(view)) == 0) ||
         US_FAIL(error, "out of memory"));
    us_pool_free(&pool);
    return ok;
}

bool us_step_material(us_study_reader *reader, const json_t *step, const char *people,
                      us_material *material, us_error *error) {
    const json_t *sources[] = {reader->root, step};
    us_request request = {
        .work = reader->request->work, .stated_rules = json_object(), .named_only = true};
    const char *level, *game = us_explore()->name;
    *material = (us_material){0};
    bool ok = true;
    for (int i = 0; i < US_COUNT(sources); i++) {
        json_t *rules = json_object_get(sources[i], "rules");
        ok = ok && (!rules || json_object_update(request.stated_rules, rules) == 0 ||
                    US_FAIL(error, "\"rules\" must be an object, such as {\"time_limit\": 300}"));
        game = json_object_get(sources[i], "game") ? us_json_get_text(sources[i], "game") : game;
    }
    /* What it would say of runs on other levels is beside the point here. */
    request.work.warn = people ? NULL : request.work.warn;
    ok = ok && us_game_called(game, error) && us_study_path(reader, step, "level", &level, error) &&
         (!people || !json_object_get(step, "cast") ||
          us_study_path(reader, step, "cast", &request.cast, error)) &&
         us_material_load(material, &request, (us_paths){&level, 1},
                          (us_paths){&people, people != NULL}, false, error) &&
         us_material_check_playable(material, error);
    json_decref(request.stated_rules);
    return ok;
}

/* Runs go by their level's name, so one name must mean one level. */
static bool check_name(us_study_reader *reader, const json_t *scene, us_error *error) {
    const char *name = us_json_get_text(scene, "level_name");
    json_t *level = json_object_get(scene, "level"),
           *before = json_object_get(reader->levels, name);
    json_object_set(reader->levels, name, before ? before : level);
    return !before || json_equal(before, level) ||
           US_FAIL(error, "another level is also called \"%s\"; rename one", name);
}

bool us_read_play(us_study_reader *reader, const json_t *step, json_t *node, us_error *error) {
    const json_t *practice = json_object_get(step, "practice");
    us_material material;
    bool ok = us_step_material(reader, step, NULL, &material, error);
    const us_site *site = material.study.sites;
    ok = ok &&
         us_set_scene(node, site->name, site->level, &site->rules,
                      us_json_get_text(json_object_get(step, "view") ? step : reader->root, "view"),
                      error) &&
         check_name(reader, json_object_get(node, "scene"), error) &&
         (!practice || json_is_boolean(practice) ||
          US_FAIL(error, "\"practice\" must be true or false"));
    json_object_set_new(json_object_get(node, "body"), "practice",
                        json_boolean(json_is_true(practice)));
    us_material_free(&material);
    return ok;
}

#include "lab/study/design/scenes.h"

#include "lab/dataset/load.h"
#include "lab/match/setup.h"
#include "runtime/match/roster.h"
#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/explore/rules.h"
#include "runtime/world/saved_level.h"

#include <string.h>

/* The page holds the whole level, and the server a match for each player. */
enum { LONGEST_SIDE = 512, MOST_BAKED_FLOORS = 4000000 };

static bool check_size(const char *name, const us_level *level, us_error *error) {
    if (level->scene)
        return level->floor_count <= MOST_BAKED_FLOORS ||
               US_FAIL(error,
                       "\"%s\" has %d cells of floor, and a page takes at most %d million; use "
                       "larger cells, or a part of it",
                       name, level->floor_count, MOST_BAKED_FLOORS / 1000000);
    return US_MAX(level->grid.width, level->grid.height) <= LONGEST_SIDE ||
           US_FAIL(error,
                   "\"%s\" is %d x %d cells, and a page takes at most %d a side; use larger cells",
                   name, level->grid.width, level->grid.height, LONGEST_SIDE);
}

static void keep_first(json_t *list, size_t count) {
    while (json_array_size(list) > count)
        json_array_remove(list, count);
}

/*
 * A flat level's scene leaves out all that is for heights and logic, and any scene the newer rules
 * that it does not use. A database tells scenes apart by their text, so a study that release 1.0
 * began goes on with the same ones.
 */
static json_t *scene_of(const char *name, const us_level *level, const char *text,
                        const us_explore_rules *rules) {
    static const char *const for_heights[] = {"eye",  "height", "step", "slope",
                                              "jump", "leap",   "drop"};
    us_explore_rules stated = us_rules_in_units(level, *rules);
    json_t *scene = us_scene_json(us_explore(), name, text, &stated);
    json_t *listed = json_object_get(scene, "rules");
    for (int i = 0; i < US_COUNT(for_heights); i++)
        if (!level->grid.floors || json_is_null(json_object_get(listed, for_heights[i])))
            json_object_del(listed, for_heights[i]);
    if (rules->find_time == 0)
        json_object_del(listed, "find_time");
    if (!rules->minimap)
        json_object_del(listed, "minimap");
    const us_fields *fields = us_explore()->rules;
    for (int i = 0; us_logic_is_empty(&level->logic) && i < fields->count; i++)
        if (us_rule_is_of_danger(&fields->fields[i]))
            json_object_del(listed, fields->fields[i].name);
    /* The last input is `use`. */
    if (us_logic_is_empty(&level->logic))
        keep_first(json_object_get(scene, "input_fields"), level->grid.floors
                                                               ? us_explore()->input->count - 1
                                                               : us_explore_entry.first_inputs);
    if (!level->grid.floors && us_logic_is_empty(&level->logic))
        keep_first(json_object_get(scene, "state_fields"), us_explore_flat_state_fields.count);
    return scene;
}

us_explore_rules us_rules_in_view(const us_inputs *inputs, const char *view) {
    us_explore_rules rules = inputs->dataset.rules;
    if (strcmp(view, "first-person") == 0 && !inputs->states_view)
        rules.field_of_view = US_FIRST_PERSON_VIEW;
    return rules;
}

bool us_set_scene(json_t *node, const char *name, const us_level *level,
                  const us_explore_rules *rules, const char *view, us_error *error) {
    bool on_grid = rules->move == US_MOVE_GRID;
    if (!us_is_among(view, on_grid ? "above" : "first-person above"))
        return US_FAIL(error, "\"view\" must be %sabove%s", on_grid ? "" : "first-person or ",
                       on_grid ? ", as players move on a grid" : "");
    if (!check_size(name, level, error))
        return false;
    us_pool pool = {0};
    const char *text =
        us_explore_check(level, rules, error) ? us_level_save(level, &pool, error) : NULL;
    bool ok =
        (text || US_FAIL_AT(error, "%s", name)) &&
        ((json_object_set_new(node, "scene", scene_of(name, level, text, rules)) == 0 &&
          json_object_set_new(json_object_get(node, "body"), "view", json_string(view)) == 0) ||
         US_NO_MEMORY(error));
    us_pool_free(&pool);
    return ok;
}

/* The step's member or, unless it names another game than the study does, the study's. */
static json_t *inherited(const us_study_reader *reader, const json_t *step, const char *key) {
    const char *usual = json_object_get(reader->root, "game")
                            ? us_json_get_text(reader->root, "game")
                            : us_explore()->name;
    bool same = !json_object_get(step, "game") || us_json_says(step, "game", usual);
    return same ? json_object_get(reader->root, key) : NULL;
}

static const char *text_for(const us_study_reader *reader, const json_t *step, const char *key,
                            const char *usual) {
    const json_t *value =
        json_object_get(step, key) ? json_object_get(step, key) : inherited(reader, step, key);
    return !value ? usual : json_is_string(value) ? json_string_value(value) : "?";
}

const us_game_entry *us_step_game(const us_study_reader *reader, const json_t *step,
                                  us_error *error) {
    return us_game_called(text_for(reader, step, "game", us_explore()->name), error);
}

static bool gather_rules(const us_study_reader *reader, const json_t *step, json_t *rules,
                         us_error *error) {
    json_t *sources[] = {inherited(reader, step, "rules"), json_object_get(step, "rules")};
    for (int i = 0; i < US_COUNT(sources); i++)
        if (sources[i] && json_object_update(rules, sources[i]) != 0)
            return US_FAIL(error, "\"rules\" must be an object, such as {\"time_limit\": 300}");
    return true;
}

bool us_step_inputs(us_study_reader *reader, const json_t *step, us_paths people, us_inputs *inputs,
                    us_error *error) {
    us_input_settings settings = {.stated_rules = json_object(), .named_only = true};
    us_work work = reader->options->call.work;
    const char *level, *game = text_for(reader, step, "game", us_explore()->name);
    *inputs = (us_inputs){0};
    bool ok = gather_rules(reader, step, settings.stated_rules, error) &&
              us_game_called(game, error) &&
              (strcmp(game, us_explore()->name) == 0 ||
               US_FAIL(error, "only runs of explore and walk can be judged"));
    /* What it would say of runs on other levels is beside the point here. */
    work.warn = people.count ? NULL : work.warn;
    ok = ok && us_study_path(reader, step, "level", &level, error) &&
         (!people.count || !json_object_get(step, "cast") ||
          us_study_path(reader, step, "cast", &settings.cast, error)) &&
         us_inputs_load(inputs, &settings, (us_paths){&level, 1}, people, false, &work, error) &&
         us_inputs_check_playable(inputs, error);
    json_decref(settings.stated_rules);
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

static bool read_exploring(us_study_reader *reader, const json_t *step, json_t *node,
                           us_error *error) {
    us_inputs inputs;
    bool ok = us_step_inputs(reader, step, (us_paths){0}, &inputs, error);
    const us_level_entry *entry = inputs.dataset.levels;
    const char *view = text_for(reader, step, "view", "");
    view = *view ? view : inputs.dataset.rules.move == US_MOVE_GRID ? "above" : "first-person";
    us_explore_rules rules = us_rules_in_view(&inputs, view);
    json_object_set_new(node, "implies_view", json_boolean(!inputs.states_view));
    ok = ok && us_set_scene(node, entry->name, entry->level, &rules, view, error);
    us_inputs_free(&inputs);
    return ok;
}

bool us_set_game(json_t *node, json_t *scene, const char *opponent, const char *beside,
                 us_error *error) {
    const us_game_entry *entry =
        scene ? us_game_called(us_json_get_text(scene, "game"), error) : NULL;
    return entry && json_object_set_new(node, "scene", scene) == 0 &&
           (entry->seats == 1 || us_scene_seat(scene, 1, us_span_of(opponent), beside, error)) &&
           json_object_set_new(json_object_get(node, "body"), "view",
                               json_string(entry->views[0])) == 0;
}

/* A level is a file or, failing that, a built-in one. */
static json_t *scene_for(us_study_reader *reader, const json_t *step, const us_game_entry *entry,
                         json_t *rules, us_error *error) {
    const char *game = entry->table()->name, *name = us_json_get_text(step, "level"), *path;
    if (!entry->load_level)
        return !json_object_get(step, "level") || US_FAIL(error, "%s takes no \"level\"", game)
                   ? us_scene_of_text(game, game, "", rules, error)
                   : NULL;
    return us_study_path(reader, step, "level", &path, error)
               ? us_scene_load_level(entry, us_is_file(path) || strpbrk(name, "./") ? path : name,
                                     rules, &reader->options->call.work, error)
               : NULL;
}

bool us_read_other_game(us_study_reader *reader, const json_t *step, const us_game_entry *entry,
                        json_t *node, us_error *error) {
    const char *game = entry->table()->name;
    json_t *rules = json_object();
    bool ok = (strcmp(text_for(reader, step, "view", entry->views[0]), entry->views[0]) == 0 ||
               US_FAIL(error, "\"view\" must be %s", entry->views[0])) &&
              gather_rules(reader, step, rules, error) &&
              us_set_game(node, scene_for(reader, step, entry, rules, error),
                          text_for(reader, step, "opponent", us_usual_bot(game, 1)),
                          reader->input.path, error);
    json_decref(rules);
    return ok;
}

static bool copy_flag(const json_t *step, const char *key, json_t *node, us_error *error) {
    const json_t *flag = json_object_get(step, key);
    json_object_set_new(json_object_get(node, "body"), key, json_boolean(json_is_true(flag)));
    return us_json_check_flag(step, key, error);
}

bool us_read_play(us_study_reader *reader, const json_t *step, json_t *node, us_error *error) {
    const us_game_entry *entry = us_step_game(reader, step, error);
    return entry && copy_flag(step, "practice", node, error) &&
           copy_flag(step, "reveal", node, error) &&
           (entry->seats > 1 || !json_object_get(step, "opponent") ||
            US_FAIL(error, "%s has no \"opponent\"", entry->table()->name)) &&
           (entry->table() == us_explore()
                ? read_exploring(reader, step, node, error)
                : us_read_other_game(reader, step, entry, node, error)) &&
           check_name(reader, json_object_get(node, "scene"), error);
}

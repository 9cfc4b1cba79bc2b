#include "lab/match/setup.h"

#include "lab/dataset/inputs.h"
#include "lab/dataset/load.h"
#include "lab/recordings/maze_file.h"
#include "lab/recordings/trials.h"
#include "lab/text/settings.h"
#include "runtime/navigation/walk/match.h"
#include "runtime/world/saved_level.h"

static json_t *scene_of_explore(const char *path, const char *rules, const us_work *work,
                                us_error *error) {
    us_inputs inputs;
    json_t *scene = NULL;
    const char *level;
    if (us_inputs_load(&inputs, &(us_input_settings){.rules = rules}, (us_paths){&path, 1},
                       (us_paths){0}, false, work, error) &&
        us_inputs_check_playable(&inputs, error) &&
        (level = us_level_save(inputs.dataset.levels->level, &inputs.pool, error)))
        scene = us_scene_json(us_explore(), inputs.dataset.levels->name, level,
                              &inputs.dataset.levels->rules);
    us_inputs_free(&inputs);
    return scene;
}

json_t *us_scene_load_level(const us_game_entry *entry, const char *level, json_t *rules,
                            const us_work *work, us_error *error) {
    return entry == &us_walk_entry ? us_walk_scene(level, rules, work, error)
                                   : us_maze_scene(level, rules, error);
}

json_t *us_scene_load(const char *game, const char *level, const char *rules_path,
                      const us_work *work, us_error *error) {
    const us_game_entry *entry = us_game_called(game, error);
    if (!entry || (!entry->load_level != !level && !US_FAIL(error, "%s %s " US_PARAM "level FILE",
                                                            game, level ? "takes no" : "needs")))
        return NULL;
    if (entry->table() == us_explore())
        return scene_of_explore(level, rules_path, work, error);
    us_input input = {0};
    json_t *rules = NULL, *scene = NULL;
    us_pool pool = {0};
    void *trial = us_pool_alloc(&pool, 1, entry->table()->rules->struct_size, error);
    if (trial &&
        (!rules_path ||
         (us_input_open(&input, rules_path, 1e6, error) && (rules = us_json_parse(&input, error)) &&
          us_settings_from_json(&input, rules, entry->table()->rules, "rule", trial, error))))
        scene = level ? us_scene_load_level(entry, level, rules, work, error)
                      : us_scene_of_text(game, game, "", rules, error);
    json_decref(rules);
    us_input_close(&input);
    us_pool_free(&pool);
    return scene;
}

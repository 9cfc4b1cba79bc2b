/* The scene of a game on a level under some rules, with no bots in it. */
#pragma once

#include "lab/platform/work.h"
#include "lab/recordings/scene.h"

/* NULL on failure. */
json_t *us_scene_load(const char *game, const char *level, const char *rules_path,
                      const us_work *work, us_error *error);

/* For a game other than explore that takes a level: a file, or a built-in one by its name. */
json_t *us_scene_load_level(const us_game_entry *entry, const char *level, json_t *rules,
                            const us_work *work, us_error *error);

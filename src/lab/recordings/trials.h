/* The levels of walk: the built-in trials, and any level's file. */
#pragma once

#include "lab/platform/work.h"
#include "lab/text/json.h"
#include "runtime/world/level.h"

/* Their names; then NULL. */
extern const char *const us_trials[];

/* Whether a path is a trial's name, and no file's. */
bool us_is_trial(const char *path);

/* NULL on failure, as are the next. */
us_level *us_trial_level(const char *name, us_error *error);

/* The scene of walk on a trial, or on a level's file, which must have a start and a target. `rules`
 * may be NULL. */
json_t *us_walk_scene(const char *path, json_t *rules, const us_work *work, us_error *error);

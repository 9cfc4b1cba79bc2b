#include "lab/recordings/trials.h"

#include "lab/levels/file.h"
#include "lab/levels/names.h"
#include "lab/recordings/scene.h"
#include "lab/text/files/built_in.h"
#include "runtime/navigation/walk/match.h"
#include "runtime/world/saved_level.h"

#include <stdio.h>
#include <string.h>

const char *const us_trials[] = {"lobby", "garden", "cellar", "atrium", "roaming", NULL};

bool us_is_trial(const char *path) {
    for (const char *const *name = us_trials; *name; name++)
        if (strcmp(path, *name) == 0)
            return !us_is_file(path);
    return false;
}

us_level *us_trial_level(const char *name, us_error *error) {
    char path[64];
    snprintf(path, sizeof path, "examples/trials/%s.txt", name);
    return us_level_of_text(path, us_built_in(path), error);
}

json_t *us_walk_scene(const char *path, json_t *rules, const us_work *work, us_error *error) {
    us_pool pool = {0};
    us_level *level =
        us_is_trial(path) ? us_trial_level(path, error) : us_level_of_file(path, work, error);
    const char *name, *text;
    bool ok = level &&
              ((level->has_start && us_level_has_goal(level)) ||
               US_FAIL(error, "%s: the level needs a start and a target; mark them with S and T",
                       path)) &&
              (name = us_level_name(path, &pool, error)) &&
              (text = us_level_save(level, &pool, error));
    json_t *scene = ok ? us_scene_of_text(us_walk()->name, name, text, rules, error) : NULL;
    us_level_free(level);
    us_pool_free(&pool);
    return scene;
}

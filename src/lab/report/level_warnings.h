/* What is wrong with a level's keys, doors and pickups, or is left out, in sentences. */
#pragma once

#include "runtime/world/level.h"

enum { US_MOST_LEVEL_WARNINGS = 8 };

typedef struct us_level_warnings {
    const char *of[US_MOST_LEVEL_WARNINGS];
    int count;
} us_level_warnings;

/* `reachable` is as us_explore_survey() fills it. */
bool us_level_warnings_of(const us_level *level, const bool *reachable, us_level_warnings *out,
                          us_pool *pool, us_error *error);

/* What is wrong with a level's keys, doors and pickups, or is left out, in sentences. */
#pragma once

#include "runtime/world/level.h"
#include "understudy/explore.h"

enum { US_MOST_LEVEL_WARNINGS = 8 };

typedef struct us_level_warnings {
    const char *of[US_MOST_LEVEL_WARNINGS];
    int count;
} us_level_warnings;

/* `reachable` is a us_reach's `targets`, and `has_no_way` a us_prover's. If nobody can finish, the
 * first says so. */
bool us_level_warnings_of(const us_level *level, const us_explore_rules *rules,
                          const bool *reachable, bool has_no_way, us_level_warnings *out,
                          us_pool *pool, us_error *error);

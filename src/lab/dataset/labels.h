/* Names that tell runs apart. */
#pragma once

#include "runtime/base/memory.h"
#include "runtime/world/run.h"

/* The runs' own names if no two are the same; else PLAYER/RUN, or LEVEL/PLAYER/RUN. NULL on
 * failure. */
const char **us_run_labels(const us_run *runs, int count, us_pool *pool, us_error *error);

/* The players' names, or PLAYER/RUN for one who has several runs. NULL on failure. */
const char **us_player_labels(const us_run *runs, int count, us_pool *pool, us_error *error);

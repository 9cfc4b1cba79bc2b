/* Moving AI scenario files: pairs of cells to find routes between. */
#pragma once

#include "runtime/world/level.h"

typedef struct us_scenario {
    us_cell from, to;
    double optimal; /* The length that the file gives. */
} us_scenario;

/* NULL on failure, as when the file is for a level of another size. */
us_scenario *us_scenarios_read(const char *path, const us_level *level, int *count, us_pool *pool,
                               us_error *error);

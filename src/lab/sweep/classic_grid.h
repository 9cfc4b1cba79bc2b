/* The thesis's grid of robot settings: eleven alphas, eleven betas and four memories. */
#pragma once

#include "runtime/playtest/classic/classic.h"

enum { US_GRID_MEMORIES = 4, US_GRID_SIZE = 11 * 11 * US_GRID_MEMORIES };

/* In seconds, as section 3.2.2 has them. */
extern const float us_grid_memories[US_GRID_MEMORIES];

/* `base` with the alpha, beta and memory of one point of the grid. */
us_classic_settings us_classic_grid_point(us_classic_settings base,
                                          const float memories[US_GRID_MEMORIES], int index);

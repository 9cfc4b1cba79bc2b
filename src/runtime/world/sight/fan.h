/* A fan of rays from one point, followed together. */
#pragma once

#include "runtime/world/grid.h"

enum { US_MOST_RAYS = 360 };

typedef struct us_fan {
    us_vec origin;
    float first, spacing; /* Ray k has the heading first + k * spacing. */
    int count;
    float range;
} us_fan;

/*
 * Calls `enter` at least once for each cell that a ray enters within range, nearer cells first
 * along any ray. Rays stop in a cell for which it returns false. The cost goes with the number of
 * cells and not of rays, because neighbouring rays that cross the same cell travel as one beam.
 */
void us_fan_cast(const us_fan *fan, bool (*enter)(void *context, us_cell cell), void *context);

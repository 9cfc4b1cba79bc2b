/* How a new version of a level lies on the old: it may be turned, mirrored, shifted or drawn finer.
 */
#pragma once

#include "runtime/world/level.h"

/* From the new level to the old, applied in this order. */
typedef struct us_overlay {
    bool swap, flip_x, flip_y;
    us_vec size; /* Of the new level, once its axes are swapped. */
    float scale;
    us_vec shift;
    bool alike; /* Whether the two then have most of their floor in common. */
} us_overlay;

/* Cell on cell, unless another way fits far better. Both levels must have a start. */
us_overlay us_overlay_of(const us_level *old, const us_level *new);

/* Where a cell of the other version lies. */
us_cell us_cell_in_old(const us_overlay *overlay, us_cell cell);
us_cell us_cell_in_new(const us_overlay *overlay, us_cell cell);

/* Whether two cells are one place, as nearly as the coarser level can tell. */
bool us_is_same_place(const us_overlay *overlay, us_cell in_old, us_cell in_new);

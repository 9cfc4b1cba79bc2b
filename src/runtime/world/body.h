/* A round body among a level's walls. */
#pragma once

#include "runtime/world/level.h"

/* Whether a body centred there overlaps no closed cell. */
bool us_body_fits(const us_grid *grid, us_vec centre, float radius);

/* Moves a body that fits, sliding along what it meets. It fits afterwards, however long the move.
 */
us_vec us_body_slide(const us_level *level, us_vec centre, float radius, us_vec move);

/* Whether a body in the centre of a cell touches the cell that lies `offset` from it. */
static inline bool us_body_overlaps_cell(us_cell offset, float radius) {
    us_vec gap = {US_MAX(fabsf((float)offset.x) - 0.5f, 0),
                  US_MAX(fabsf((float)offset.y) - 0.5f, 0)};
    return us_length(gap) <= radius;
}

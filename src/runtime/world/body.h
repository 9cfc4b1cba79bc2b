/* A round body among a level's walls. */
#pragma once

#include "runtime/world/level.h"

/* Whether a body centred there overlaps no closed cell. */
bool us_body_fits(const us_grid *grid, us_vec centre, float radius);

/* Moves a body that fits, sliding along what it meets. It fits afterwards, however long the move.
 */
us_vec us_body_slide(const us_level *level, us_vec centre, float radius, us_vec move);

/* Lines of sight. */
#pragma once

#include "runtime/world/grid.h"

/*
 * Whether the segment, widened by `margin` on both axes, touches no closed cell. Grazing a corner
 * counts as touching, so nothing is seen between two walls that meet at one. The answer is the
 * same from either end.
 */
bool us_line_clear(const us_grid *grid, us_vec a, us_vec b, float margin);

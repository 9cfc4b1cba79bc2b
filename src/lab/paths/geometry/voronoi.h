/* A level's Voronoi points (Zini, 3.2.3): the middle lines of its corridors and rooms. */
#pragma once

#include "lab/maths/point_tree.h"
#include "runtime/world/grid.h"

/*
 * The vertices of the Voronoi diagram of the wall cells' centres, without those that touch a wall,
 * in reading order. Returns NULL on failure.
 */
us_point *us_voronoi_points(const us_grid *grid, int *count, us_pool *pool, us_error *error);

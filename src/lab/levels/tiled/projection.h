/*
 * From a map's orientation to the ground, which is seen straight from above. An orthogonal map is
 * its own ground. So is an isometric one, in which Tiled gives places along the tiles' two axes.
 * Staggered and hexagonal maps give them on the screen.
 */
#pragma once

#include "lab/levels/tiled/map.h"

/* Sets the map's `tile_size` and `cell_size` on the ground, and the draft's lattice. */
bool us_tiled_read_projection(us_tiled *map, us_error *error);

/* The top left of a tile's place on the ground. */
us_point us_tiled_tile_corner(const us_tiled *map, double column, double row);

/* From the pixels that objects are given in. */
us_point us_tiled_ground(const us_tiled *map, us_point point);

/* The place on the ground of the tile that holds such a point. */
us_box us_tiled_tile_under(const us_tiled *map, us_point point);

/* Moves such a point as far as `by` does on the screen. */
us_point us_tiled_move_on_screen(const us_tiled *map, us_point point, us_point by);

/* A lattice leaves cells round its rim that are no tile's. */
void us_tiled_wall_rim(const us_tiled *map);

/* Where each map lies on the level's grid. */
#pragma once

#include "lab/levels/linked/atlas.h"

/*
 * Maps that touch in their plane keep their places against each other. Each such group then gets a
 * rectangle of its own, the first at (0, 0). Fills in a submap for each, and returns the grid's
 * size.
 */
us_cell us_atlas_lay_out(us_atlas *atlas, us_submap *submaps);

/* An LDtk level's walls: from the values of an IntGrid layer, or from a layer of tiles. */
#pragma once

#include "lab/levels/ldtk/project.h"

/* The finest IntGrid layer's or, if there is none, the finest tile layer's. */
double us_ldtk_cell_size(const us_ldtk *r);

/* As chosen or, where the level leaves no doubt, unasked. */
bool us_ldtk_paint_walls(us_ldtk *r, us_error *error);

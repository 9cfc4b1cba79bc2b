/* Which walls a map has if nobody says. */
#pragma once

#include "lab/levels/tiled/map.h"

/* As chosen or, where the map leaves no doubt, unasked. */
bool us_tiled_paint_walls(us_tiled *map, us_error *error);

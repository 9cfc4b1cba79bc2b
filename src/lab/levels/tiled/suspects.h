/* Properties that look as if they stopped a player, on tiles that were taken for floor. */
#pragma once

#include "lab/levels/tiled/map.h"

/* Warns of each, once the walls are painted. */
bool us_tiled_warn_of_suspects(us_tiled *map, us_error *error);

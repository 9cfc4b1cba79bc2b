/* Terrains: Wang sets as they are since Tiled 1.5 and as they were, and the terrains before them.
 */
#pragma once

#include "lab/levels/tiled/map.h"

/* Adds to `numbers`, as keys, those of the tiles that are half or more of the terrain. */
void us_tiled_find_terrain(const us_tiled *map, us_span terrain, json_t *numbers);
/* A new list of all the terrains, each of which has a "name". */
json_t *us_tiled_terrains(const us_tiled *map);

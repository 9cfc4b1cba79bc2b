/* A map's layers, out of their groups, and the tiles in them. */
#pragma once

#include "lab/levels/tiled/map.h"

bool us_tiled_read_layers(us_tiled *map, us_error *error);

/* Is given each tile of a layer that is not empty, with the top left of its place. */
typedef bool us_tile_visitor(us_tiled *map, void *context, uint32_t gid, us_point at,
                             us_error *error);
bool us_tiled_each_tile(us_tiled *map, const us_tiled_layer *layer, us_tile_visitor *visit,
                        void *context, us_error *error);

/* Of a tile's place, in cells. */
us_box us_tiled_place(const us_tiled *map, us_point at);

/* Whether the cell in the middle of that place is floor so far. */
bool us_tiled_is_floor(const us_tiled *map, us_point at);

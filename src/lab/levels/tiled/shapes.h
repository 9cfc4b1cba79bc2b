/* The outlines of objects and of tiles' collision shapes, through every turn and flip, in cells. */
#pragma once

#include "lab/levels/tiled/map.h"

/* Whether an object is text. */
bool us_tiled_is_note(const json_t *object);
/* Whether it is a picture that stands on its lower edge. */
bool us_tiled_is_upright(const us_tiled *map, const json_t *object);

/* Gives it its box. */
bool us_tiled_measure_object(us_tiled *map, us_tiled_object *object, us_error *error);
bool us_tiled_paint_object(us_tiled *map, const us_tiled_object *object, char symbol,
                           us_error *error);

bool us_tile_has_shapes(const us_tile *tile);
/* The collision shapes of the tile at a place in a layer, or of those that objects show. */
bool us_tiled_paint_tile_shapes(us_tiled *map, uint32_t gid, us_point at, char symbol,
                                us_error *error);
bool us_tiled_paint_object_shapes(us_tiled *map, char symbol, us_error *error);

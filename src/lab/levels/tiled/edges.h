/*
 * Tiles and objects that say by which sides they are entered and left, in the properties
 * "enter_from" and "exit_from". That is how some games draw cliffs, trees and stairs.
 */
#pragma once

#include "lab/levels/tiled/map.h"

/* Whether properties say by which sides a tile is entered or left; and whether any in use do. */
bool us_tiled_has_edges(const json_t *properties);
bool us_tiled_uses_edges(const us_tiled *map);
bool us_tiled_paint_edges(us_tiled *map, us_error *error);

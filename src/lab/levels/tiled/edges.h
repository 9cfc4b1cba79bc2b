/*
 * Tiles and objects that say by which sides they are entered and left, in properties such as
 * "enter_from" and "exit_from". That is how some games draw cliffs, ledges, trees and stairs.
 */
#pragma once

#include "lab/levels/tiled/map.h"

us_edges us_tiled_edges_of(const us_draft *draft, json_t *properties);
bool us_tiled_uses_edges(const us_tiled *map);

/* Makes wall of what is entered from no side, and marks the rest, so that a bridge can clear it. */
bool us_tiled_paint_edges(us_tiled *map, us_error *error);

/* Adds a barrier for each tile that is still marked. */
bool us_tiled_bar_edges(us_tiled *map, us_error *error);

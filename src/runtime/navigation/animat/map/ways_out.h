/* Leaps in the dark, for when the usual mapping has left the animat with no way to somewhere. Each
 * is a link to a pebble that is only guessed at, and that is moved to wherever the body comes down.
 */
#pragma once

#include "runtime/navigation/animat/map/mapping.h"

/* Marks a jump from a nearby edge towards a pebble that it has no way to. When it is thwarted, it
 * also marks any edge to be tried, whatever that looks like. */
void us_map_ways_out(us_mapping *mapping);

/* Whether it has seen floor that it has neither been to nor has a way to. */
bool us_map_is_cut_off(const us_pebble_map *map);

/* Maps the ways that take more than walking: ledges, ladders, shores and the rest. */
#pragma once

#include "runtime/navigation/animat/map/mapping.h"

/* Drops a linked pair of pebbles, one on each side of every such edge that is near. */
void us_map_crossings(us_mapping *mapping);

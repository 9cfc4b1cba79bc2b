/* What the pebbles' file asks of the links'. */
#pragma once

#include "runtime/navigation/animat/map/pebbles.h"

/* Works out afresh what each link of a pebble costs, both ways. */
void us_links_reprice(us_pebble_map *map, int pebble);

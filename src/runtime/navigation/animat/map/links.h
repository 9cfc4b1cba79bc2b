/* What the pebbles' file asks of the links'. */
#pragma once

#include "runtime/navigation/animat/map/topography.h"

/* Works out afresh what each link of a pebble costs, both ways. */
void us_links_reprice(us_topography *map, int pebble);

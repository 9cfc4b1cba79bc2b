/* Takes another animat's map into this one's. */
#pragma once

#include "runtime/navigation/animat/map/objects.h"
#include "runtime/navigation/animat/map/pebbles.h"

/* A map as it was saved. */
typedef struct us_other_map {
    us_pebble *pebbles;
    us_node *nodes;
    int count;
    us_objects objects;
} us_other_map;

/* Takes only what lies in the host's world, as other areas have coordinates of their own. `places`
 * is room for a number for each pebble. Returns false if pebbles ran out. */
bool us_map_merge(us_pebble_map *map, us_objects *objects, const us_other_map *other, int *places);

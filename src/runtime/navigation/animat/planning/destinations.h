/* Where on the map to go: for a place, for the unknown, or for safety. */
#pragma once

#include "runtime/navigation/animat/planning/follower.h"

enum { US_MOST_TRIED = 12 };

/* The pebbles from which a place turned out to be out of reach. Starts as {0}. */
typedef struct us_tried {
    uint16_t pebbles[US_MOST_TRIED];
    int count;
} us_tried;

/* The pebble at which a way to some place leaves the map. */
typedef struct us_gateway {
    int pebble;      /* Or US_NO_NODE. */
    float shortfall; /* In paces: how much of the last stretch is not known to be open. */
} us_gateway;

/* A shortfall up to this is taken for none. */
#define US_SURE_ENOUGH 0.55f

/* The pebble from which a place is likeliest to be in reach. `tried` may be NULL. */
us_gateway us_gateway_to(const us_pebble_map *map, us_spot place, const us_tried *tried,
                         bool reached_only);

/* In paces; INFINITY if there is no way. */
static inline float us_way_to(const us_pebble_map *map, int pebble) {
    return pebble == US_NO_NODE || map->tree.distance[pebble] >= US_UNREACHED
               ? INFINITY
               : (float)map->tree.distance[pebble] / US_COSTS_A_PACE;
}

static inline us_destination us_destination_at(const us_pebble_map *map, int pebble) {
    return pebble == US_NO_NODE
               ? (us_destination){{.area = -1}, US_NO_NODE}
               : (us_destination){{map->pebbles[pebble].at, map->pebbles[pebble].area}, pebble};
}

/* The unvisited pebble that costs least to go to, and with a `place` also to go on from. Its cost,
 * in paces, goes to `cost`. */
int us_nearest_unknown(const us_mapping *mapping, us_vec ahead, const us_spot *place, float *cost);

/* A pebble to search again: one that it passed long ago, is cheap to reach, and is near `place` if
 * that is not NULL. */
int us_stalest_pebble(const us_mapping *mapping, const us_spot *place);

/* A pebble near by that is far from a threat. */
int us_refuge_from(const us_mapping *mapping, us_vec3 threat);

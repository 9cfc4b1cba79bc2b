/* Ties the body to the map, and links the pebbles that it senses to be joined (7.3). */
#pragma once

#include "runtime/navigation/animat/body.h"
#include "runtime/navigation/animat/map/pebbles.h"

/* In paces: how far apart pebbles lie on open floor, and how far they keep from walls. */
#define US_SPACING 2.6f
#define US_WALL_CLEARANCE 0.48f

/* Starts as {map, body, US_NO_NODE, US_NO_NODE, US_NO_NODE}. */
typedef struct us_mapping {
    us_pebble_map *map;
    us_animat_body *body;
    int anchor;   /* The nearest pebble that it can walk straight to; or US_NO_NODE. */
    int stuck_at; /* The pebble that it last got stuck on the way to, however open that way looks.
                   */
    int landing;  /* The pebble at which a crossing has just ended; or US_NO_NODE. */
    us_vec3 last; /* Where it last looked about. */
    unsigned rounds;
    int looks_since_new; /* The looks since it came to a pebble for the first time, up to 100. */
    bool exhausted; /* It knows of nothing left to see, and so looks behind every corner again. */
    bool thwarted;  /* The same, and it has no way to its goal, or to some floor that it saw. */

    /* Of the current look: the pebbles near by, and whether the cache shows a way to each. */
    us_nearby nearby;
    bool in_view[US_MOST_NEARBY];
} us_mapping;

/*
 * Finds the anchor, and links it to the pebbles in view. `come_to` is a pebble that the body has
 * got as near to as it can, or US_NO_NODE. Returns false if the map is too full for an anchor.
 */
bool us_mapping_connect(us_mapping *mapping, int come_to);

/* Whether the cache shows a wall or an edge across the line between two places. */
bool us_seen_barred(const us_animat_body *body, us_vec3 from, us_vec3 to);

/* A pebble at a place that it can walk straight to, linked to the anchor; else US_NO_NODE. */
int us_mapping_mark(us_mapping *mapping, us_vec3 place);

/* The cached whisker at a bearing, which wraps round and may be as low as -US_BEARINGS. */
static inline const us_touch *us_touch_at(const us_mapping *m, int bearing) {
    return &m->body->touches[(bearing + US_BEARINGS) % US_BEARINGS];
}

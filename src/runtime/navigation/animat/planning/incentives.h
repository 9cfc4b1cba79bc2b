/* Incentives: rewards, and zones to avoid, which bend the way to any goal (8.4 and 8.5). */
#pragma once

#include "runtime/navigation/animat/map/objects.h"
#include "runtime/navigation/animat/map/percolation.h"
#include "runtime/navigation/animat/planning/destinations.h"

enum { US_MOST_INCENTIVES = 32 };

typedef struct us_want {
    int32_t kind;
    float worth;
} us_want;

/* Starts as {flow}. Worths and costs are in paces. */
typedef struct us_incentives {
    int32_t *flow; /* The overlay: for each pebble, what going on from it is worth. */
    us_zone rewards[US_MOST_INCENTIVES]; /* A reward's `cost` holds its worth. */
    us_want wants[US_MOST_INCENTIVES];
    us_zone zones[US_MOST_INCENTIVES + 1]; /* The last place is for a threat. */
    int reward_count, want_count, zone_count;
    bool tolled; /* Whether any pebble may have a toll. */
} us_incentives;

/* Adds one, changes the one at that place, or with a cost of 0 removes it. False if there is no
 * room. */
bool us_incentive_set_zone(us_zone *list, int *count, us_zone incentive);
bool us_incentive_set_want(us_incentives *incentives, us_want want);

/* Sets each pebble's toll, the extra cost of entering it, by the first `zone_count` zones. */
void us_incentives_set_tolls(us_incentives *incentives, int zone_count, us_pebble_map *map);

/* The rewards that it knows a way to, each with its place. */
typedef struct us_offers {
    us_reward rewards[US_MOST_REWARDS];
    us_spot spots[US_MOST_REWARDS];
    int count;
} us_offers;

/* Fills `offers`, and puts `goal` after them unless it is US_NO_NODE. Returns the count with the
 * goal. */
int us_incentives_offers(const us_incentives *incentives, const us_objects *objects,
                         const us_pebble_map *map, int goal, us_offers *offers);

/* Whether a reward is worth going to first, on the way to a pebble, which may be US_NO_NODE. */
bool us_incentives_choose(us_incentives *incentives, const us_objects *objects, us_pebble_map *map,
                          int goal, us_destination *first);

/* Uses up the rewards within a distance of a place, and spends the items for so many seconds.
 * Returns whether there were any. */
bool us_incentives_collect(us_incentives *incentives, us_objects *objects, us_spot place,
                           float within, float seconds);

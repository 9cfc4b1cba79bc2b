/* Rewards and things to avoid, which bend the way to any goal (8.4 and 8.5). */
#pragma once

#include "runtime/navigation/animat/map/objects.h"
#include "runtime/navigation/animat/planning/destinations.h"

enum { US_MOST_WISHES = 32 };

typedef struct us_want {
    int32_t kind;
    float worth;
} us_want;

/* Starts as {flow}. Worths and costs are in paces. */
typedef struct us_wishes {
    int32_t *flow; /* The overlay: for each pebble, what going on from it is worth. */
    us_zone rewards[US_MOST_WISHES]; /* Whose cost is their worth. */
    us_want wants[US_MOST_WISHES];
    us_zone zones[US_MOST_WISHES + 1]; /* The last place is for a threat. */
    int reward_count, want_count, zone_count;
    bool tolled; /* Whether any pebble may have a toll. */
} us_wishes;

/* Adds one, changes the one at that place, or with a cost of 0 removes it. False if there is no
 * room. */
bool us_wish_at(us_zone *list, int *count, us_zone wish);
bool us_wish_for(us_wishes *wishes, us_want want);

/* Gives each pebble the toll of the first so many zones. */
void us_wishes_toll(us_wishes *wishes, int zone_count, us_topography *map);

/* The rewards that it knows a way to, each with its place. */
typedef struct us_offers {
    us_reward rewards[US_MOST_REWARDS];
    us_spot spots[US_MOST_REWARDS];
    int count;
} us_offers;

/* Returns their number with that of a goal, which comes last unless it is US_NO_NODE. */
int us_wishes_offers(const us_wishes *wishes, const us_objects *objects, const us_topography *map,
                     int goal, us_offers *offers);

/* Whether a reward is worth going to first, on the way to a pebble, which may be US_NO_NODE. */
bool us_wishes_choose(us_wishes *wishes, const us_objects *objects, us_topography *map, int goal,
                      us_destination *first);

/* Uses up the rewards within a distance of a place, and spends the items for so many seconds.
 * Returns whether there were any. */
bool us_wishes_collect(us_wishes *wishes, us_objects *objects, us_spot place, float within,
                       float seconds);

/* Path following: walks the tree's way to a place, one link at a time, and notices when it is stuck
 * (6.6). */
#pragma once

#include "runtime/navigation/animat/planning/follower_state.h"

typedef enum us_progress {
    US_UNDER_WAY,
    US_ARRIVED,
    US_OUT_OF_REACH, /* It is at the pebble, and the place is out of reach. */
    US_NO_ROUTE
} us_progress;

/* `speed` is the top speed in paces a second. */
us_progress us_follower_step(us_follower *follower, us_destination to, float seconds, float speed,
                             us_move_request *request);

/* Whether the tree's way to a pebble has a link that is thought to be barred. */
bool us_way_is_barred(const us_pebble_map *map, int pebble);

/* Takes the body over an edge: a ledge, a hurdle, a gap, a ladder, a lift and so on. */
#pragma once

#include "runtime/navigation/animat/planning/follower_state.h"

/* In paces: near enough to a pebble, or to a place that the body can get no nearer to. */
#define US_AT_PEBBLE 0.45f

/* One tick of the crossing that is under way, towards the root. */
void us_follower_cross(us_follower *follower, float seconds, us_move_request *request);

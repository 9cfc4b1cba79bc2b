/* The last resort of a body that is perched, as on a lift or a narrow ledge where there is no room
 * to map a way off: it walks or jumps over any edge. So does one that has run out of ideas. */
#pragma once

#include "runtime/navigation/animat/planning/follower_state.h"

/* Starts as {0}. */
typedef struct us_scramble_state {
    us_vec3 perch;
    float still,
        left;       /* In seconds: how long it has been there, and how long it still scrambles. */
    float thwarted; /* And how long it has known no way to its goal. */
    us_vec way;
    bool jumps;
} us_scramble_state;

/* For each tick in which it has somewhere to go. It may replace the request. */
void us_scramble_step(us_scramble_state *scramble, us_follower *follower, float seconds,
                      us_move_request *request);

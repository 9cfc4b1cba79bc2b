/* A persona's way of moving, for an animat. The animat still finds the way, but its clock runs only
 * as fast as the persona would walk, so it never takes a pause for a blocked way. */
#pragma once

#include "runtime/playtest/persona/gait.h"
#include "understudy/senses.h"

typedef struct us_manner {
    bool on;
    us_traits traits;
    us_explore_rules rules;
    us_random random;
    us_gait gait;
    float course; /* The heading along which the animat last went. */
} us_manner;

/* Draws a player from the built-in cast. It must not be moved afterwards. */
void us_manner_start(us_manner *manner, const us_explore_rules *rules, float heading, float tick,
                     uint64_t seed);

/* The share of this tick that the animat gets: all of it unless the manner is on. In the middle of
 * a jump or a climb it does not stop. */
float us_manner_share(us_manner *manner, float time, float heading, bool crossing, float *turn);

/* Notes the animat's move, which is along the level's axes. */
static inline void us_manner_note(us_manner *manner, us_vec move) {
    manner->course = us_length(move) > 0.05f ? us_heading(move) : manner->course;
}

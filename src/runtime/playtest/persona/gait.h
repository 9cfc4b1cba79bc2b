/* How a persona's hands take it along its way. */
#pragma once

#include "runtime/base/random.h"
#include "runtime/playtest/persona/traits.h"
#include "runtime/playtest/persona/way.h"

typedef struct us_gait {
    const us_traits *traits;
    const us_explore_rules *rules;
    us_way *way;
    us_random *random;
    float tick;

    float wait_until; /* It stands still until then; on a grid, the time of the next move. */
    float next_pause;
    float narrowness; /* One over the width in cells of what it has lately walked; 0 at first. */

    /* In free movement. */
    us_vec aim;
    float share_of_speed;
    float drift, surge; /* Slow noise in direction and pace, each with a deviation of 1. */
    float ungauged;     /* The beats since it last measured the width. */
    float course;       /* In steering. */
    bool blocked;       /* It faces a wall, or would circle its aim. */
    /* While it only turns to look, it walks on for no more than so many cells. */
    bool glancing;
    float coast;
    us_vec keys;       /* That are held: each axis is -1, 0 or 1. */
    us_vec slip;       /* A key that is pressed in their place for a moment, or zero. */
    us_vec release_at; /* It lets go of them on drawing level with this. */
} us_gait;

/* A wait of about so many beats, added to any that is under way. */
void us_gait_wait(us_gait *gait, float time, float beats);

/* The wait for thought before a turn, which is 0.5 for a right angle and 1 for straight back. */
void us_gait_change_course(us_gait *gait, float time, float turn);

/* Stops now and then, at the persona's rate. */
void us_gait_dawdle(us_gait *gait, float time);

/* How far it believes that it could walk along a unit direction, up to `range`. */
float us_gait_room(const us_gait *gait, const us_explore_observation *now, us_vec direction,
                   float range);

/* On a grid: sets the time of the next move. Called once in each cell. */
void us_gait_schedule_move(us_gait *gait, const us_explore_observation *now);

/* In free movement: takes aim, and sets course and speed for the next `seconds`. */
void us_gait_steer(us_gait *gait, const us_explore_observation *now, float seconds);

/* The same, but it only turns towards a point. */
void us_gait_glance(us_gait *gait, const us_explore_observation *now, us_vec point, float seconds);

/* The input for one tick of a link that is under way. False once that has ended. */
bool us_gait_cross(us_gait *gait, const us_explore_observation *now, us_explore_input *input);

/* The input for one tick. */
void us_gait_move(us_gait *gait, const us_explore_observation *now, us_explore_input *input);

/*
 * For a walker that finds its own way, and so has no `way`: the share of the rules' speed at which
 * it goes along a course in this tick, which is 0 while it waits. `turn` gets how its view turns.
 */
float us_gait_follow(us_gait *gait, float time, float heading, float course, float *turn);

/* Under a camera above: keeps or changes the keys, for the aim and the next `seconds`. */
void us_keys_choose(us_gait *gait, const us_explore_observation *now, float seconds);

/* The input for one tick, by those keys. */
void us_keys_move(us_gait *gait, const us_explore_observation *now, us_explore_input *input);

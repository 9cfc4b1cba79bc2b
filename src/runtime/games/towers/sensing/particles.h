/* Two particle filters: one for a robot's pose in a map, and one for a person who walks about. */
#pragma once

#include "runtime/base/random.h"
#include "runtime/games/towers/omni.h"
#include "runtime/games/towers/sensing/occupancy.h"

enum { US_PARTICLES = 96 };

/* Starts as {.random}: sure of the origin. */
typedef struct us_localiser {
    us_random random;
    us_pose particles[US_PARTICLES];
} us_localiser;

/* After a move that odometry reports, and with a scan's points in the robot's frame. Gives the
 * mean. */
us_pose us_localise(us_localiser *localiser, const us_occupancy *map, us_pose move,
                    const us_vec *points, int count);

typedef struct us_motion {
    us_vec at, velocity;
} us_motion;

/* Starts as {.random}. */
typedef struct us_tracker {
    us_random random;
    bool found;
    float unseen; /* Seconds. */
    us_motion mean, particles[US_PARTICLES];
} us_tracker;

/* So many seconds on, with the centres of what may be the person's legs. */
void us_track(us_tracker *tracker, float seconds, const us_vec *legs, int count);

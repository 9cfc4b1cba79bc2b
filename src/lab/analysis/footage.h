/* Places tracked in footage, and the velocities and bounces that they show. */
#pragma once

#include "runtime/base/maths.h"

/* The ball or puck, and two paddles. */
enum { US_TRACKED = 3 };

typedef struct us_footage_frame {
    double time;
    us_vec places[US_TRACKED]; /* NAN where hidden. */
    us_vec velocity;           /* Of the first. */
    bool bounced, jumped;      /* The first, since the frame before. */
} us_footage_frame;

typedef struct us_footage {
    us_footage_frame *frames;
    size_t count, capacity;
} us_footage;

/*
 * Fills short gaps, drops the frames that still lack the first thing, and finds its velocities.
 * Those are fitted to both sides of each frame, but never across a bounce: a change of
 * `least_bounce` or more. A move at over `fastest` is a jump.
 */
void us_footage_settle(us_footage *footage, float least_bounce, float fastest);

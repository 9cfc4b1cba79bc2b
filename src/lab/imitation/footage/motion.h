/* Places tracked in footage, and the velocities and bounces that they show. */
#pragma once

#include "runtime/base/maths.h"
#include "understudy/hockey.h"

/* The ball or puck, and two paddles. */
enum { US_TRACKED = 3 };

typedef struct us_footage_frame {
    double time;
    us_vec places[US_TRACKED]; /* NAN where hidden. */
    us_vec velocity, smoothed; /* Of the first. */
    float change;              /* Of that velocity, about this frame. */
    bool bounced, jumped;      /* The first, since the frame before. */
} us_footage_frame;

typedef struct us_footage {
    us_footage_frame *frames;
    size_t count, capacity;
} us_footage;

/* How the first thing moves. */
typedef struct us_footage_motion {
    float fastest;         /* Any faster is a jump. */
    float least_bounce;    /* A change of velocity, */
    double bounce_seconds; /* between so long before and so long after. */
} us_footage_motion;

/*
 * Takes out single stray frames, and returns how many. Fills short gaps, and drops the frames that
 * still lack the first thing. Then smooths that and finds its velocities, by lines that are fitted
 * to both sides of each frame but never across a bounce.
 */
int us_footage_settle(us_footage *footage, us_footage_motion motion);

/* For a frame in which the puck has bounced. */
us_hockey_collision us_footage_collision(const us_hockey_rules *rules, const us_footage_frame *at);

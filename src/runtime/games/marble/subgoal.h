/* Where an imitator means the ball to be, and the curve by which it gets there. */
#pragma once

#include "runtime/games/marble/way.h"

typedef struct us_subgoal {
    us_vec place, velocity;
    float seconds; /* From now. */
} us_subgoal;

/* The acceleration, now, of the cubic that reaches it on time. */
us_vec us_subgoal_pull(us_subgoal goal, us_vec ball, us_vec velocity);

/*
 * Fits one that was learnt in another maze to this one. A swerve that was harmless in a wide lane
 * may here cross a hole, so it is moved towards the way and slowed, by as little as makes it safe.
 */
us_subgoal us_subgoal_fitted(us_subgoal learnt, const us_way *way, us_vec ball, us_vec velocity);

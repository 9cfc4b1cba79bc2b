/**
 * The game `hockey`: air hockey for two. It takes no level. Lengths are in metres from the far left
 * corner, as the first seat sees it. The second seat observes and moves with the table turned
 * round.
 */
#ifndef UNDERSTUDY_HOCKEY_H
#define UNDERSTUDY_HOCKEY_H

#include "understudy/game.h"

/** Start from us_hockey_defaults(). The game's `rules` table has the units and ranges. */
typedef struct us_hockey_rules {
    size_t size; /**< Set by the defaults, so that later releases can add fields. */
    float width, length, goal;
    float puck_radius, paddle_radius;
    float friction, wall_restitution, paddle_restitution;
    float paddle_speed, puck_speed, reach;
    float stall_time, time_limit;
    int32_t points;
    int32_t tick_rate;
} us_hockey_rules;

typedef struct us_hockey_input {
    us_vec move; /**< A length of 1 or more is full speed. */
    bool give_up;
} us_hockey_input;

typedef struct us_hockey_observation {
    int32_t ticks;
    int32_t flight; /**< Goes up whenever the puck meets a paddle or an end, or is served. */
    us_vec puck, puck_velocity;
    us_vec paddle, opponent;
    int32_t points, opponent_points;
} us_hockey_observation;

enum {
    US_HOCKEY_MET_SIDE,
    US_HOCKEY_MET_END,
    US_HOCKEY_MET_PADDLE,
    US_HOCKEY_MET_OPPONENT,
    US_HOCKEY_MET_GOAL,
    US_HOCKEY_MET_SERVE
};

typedef struct us_hockey_collision {
    float before; /**< Seconds before the end of the step. */
    int32_t met;
    us_vec position, velocity; /**< The puck's, just afterwards. */
} us_hockey_collision;

typedef struct us_hockey_state {
    us_list collisions;          /**< us_hockey_collision: those within the last step. */
    us_hockey_observation table; /**< As the first seat sees it. */
} us_hockey_state;

US_API const us_game *us_hockey(void);

/** Writes no more than `size` bytes. Call us_hockey_defaults() instead. */
US_API void us_hockey_fill_defaults(us_hockey_rules *rules, size_t size);

static inline us_hockey_rules us_hockey_defaults(void) {
    us_hockey_rules rules;
    us_hockey_fill_defaults(&rules, sizeof rules);
    return rules;
}

#endif

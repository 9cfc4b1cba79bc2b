/** The game `marble`: tilt a maze to roll a ball to its finish. Lengths are in cells from the top
 * left. */
#ifndef UNDERSTUDY_MARBLE_H
#define UNDERSTUDY_MARBLE_H

#include "understudy/game.h"

#define US_MARBLE_BALL_RADIUS 0.32f
#define US_MARBLE_WALL_THICKNESS 0.08f
#define US_MARBLE_FINISH_RADIUS 0.4f

/** The game's level. Constant once made, so any number of matches and threads may share it. */
typedef struct us_maze us_maze;

/** From maze text, which docs/marble.md describes. Returns NULL and fills `error` on failure. */
US_API us_maze *us_maze_create(const char *text, us_error *error);
US_API void us_maze_free(us_maze *maze);

/** Start from us_marble_defaults(). The game's `rules` table has the units and ranges. */
typedef struct us_marble_rules {
    size_t size; /**< Set by the defaults, so that later releases can add fields. */
    float gravity, tilt, tilt_speed;
    float friction, restitution;
    float time_limit;
    int32_t tick_rate;
} us_marble_rules;

typedef struct us_marble_input {
    us_vec tilt; /**< Downhill, as a share of the most along each axis. */
    bool give_up;
} us_marble_input;

typedef struct us_marble_collision {
    float before;              /**< Seconds before the end of the step, at most. */
    us_vec position, velocity; /**< The ball's, just afterwards. */
} us_marble_collision;

/** Both the state and the observation. */
typedef struct us_marble_state {
    int32_t ticks;
    us_vec ball, ball_velocity;
    us_vec tilt; /**< Radians. */
    float depth; /**< Above 0 once it is falling. */
    us_vec size, finish;
    us_list collisions; /**< us_marble_collision: the first eight within the last step. */
} us_marble_state;

typedef struct us_marble_wall {
    us_vec from, to;
} us_marble_wall;

typedef struct us_marble_hole {
    us_vec centre;
    float radius;
} us_marble_hole;

/** The game's senses, by index. */
enum {
    US_MARBLE_WALLS, /**< us_marble_wall. The first four are the rim. */
    US_MARBLE_HOLES  /**< us_marble_hole. */
};

US_API const us_game *us_marble(void);

/** Writes no more than `size` bytes. Call us_marble_defaults() instead. */
US_API void us_marble_fill_defaults(us_marble_rules *rules, size_t size);

static inline us_marble_rules us_marble_defaults(void) {
    us_marble_rules rules;
    us_marble_fill_defaults(&rules, sizeof rules);
    return rules;
}

#endif

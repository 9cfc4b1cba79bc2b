/**
 * The game `soccer`: two teams take turns on a grid. It takes no level. The first seat attacks
 * towards +x. The second observes and moves in a mirror, so that it does too.
 */
#ifndef UNDERSTUDY_SOCCER_H
#define UNDERSTUDY_SOCCER_H

#include "understudy/game.h"

/** Start from us_soccer_defaults(). The game's `rules` table has the units and ranges. */
typedef struct us_soccer_rules {
    size_t size; /**< Set by the defaults, so that later releases can add fields. */
    int32_t width, height, goal;
    int32_t players;
    int32_t flight, goalie_flight, roll;
    int32_t deadlock;
    int32_t turns;
} us_soccer_rules;

/** East is +x, and south is +y. */
enum {
    US_SOCCER_STAY,
    US_SOCCER_KICK,
    US_SOCCER_EAST,
    US_SOCCER_SOUTH_EAST,
    US_SOCCER_SOUTH,
    US_SOCCER_SOUTH_WEST,
    US_SOCCER_WEST,
    US_SOCCER_NORTH_WEST,
    US_SOCCER_NORTH,
    US_SOCCER_NORTH_EAST,
    US_SOCCER_MOVES
};

typedef struct us_soccer_input {
    int32_t move; /**< What is none of the ten counts as staying. */
    bool give_up;
} us_soccer_input;

typedef struct us_soccer_place {
    int32_t x, y;
} us_soccer_place;

typedef struct us_soccer_ball {
    int32_t x, y, dx, dy;
    int32_t flight, roll; /**< The cells yet to go in the air, and then on the ground. */
} us_soccer_ball;

/** Also the game's state, as the first seat sees it. */
typedef struct us_soccer_observation {
    int32_t turn; /**< How many have been played. */
    bool our_turn;
    int32_t mover, opponent_mover; /**< Who is next in each team, from 0. */
    us_soccer_ball ball;
    us_list team, opponents; /**< us_soccer_place: all but the goalies. */
    us_soccer_place goalie, opponent_goalie;
    int32_t goals, opponent_goals;
    int32_t restarts; /**< After goals and deadlocks. */
} us_soccer_observation;

US_API const us_game *us_soccer(void);

/** Writes no more than `size` bytes. Call us_soccer_defaults() instead. */
US_API void us_soccer_fill_defaults(us_soccer_rules *rules, size_t size);

static inline us_soccer_rules us_soccer_defaults(void) {
    us_soccer_rules rules;
    us_soccer_fill_defaults(&rules, sizeof rules);
    return rules;
}

#endif

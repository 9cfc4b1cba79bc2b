/**
 * The game `towers`, Boriero's Robotower: a player lights four towers while a robot tries to knock
 * one down. It takes no level. Lengths are in metres from the field's top left corner.
 */
#ifndef UNDERSTUDY_TOWERS_H
#define UNDERSTUDY_TOWERS_H

#include "understudy/game.h"

/** The seats. */
enum { US_TOWERS_PLAYER, US_TOWERS_ROBOT };

/** Start from us_towers_defaults(). The game's `rules` table has the units and ranges. */
typedef struct us_towers_rules {
    size_t size; /**< Set by the defaults, so that later releases can add fields. */
    float width, height;
    float speed;
    int32_t lights;
    float press_time;
    float laser_noise;
    float wheel_error;
    float time_limit;
} us_towers_rules;

/** Of the robot's wheels: at 60, 180 and 300 degrees from its front. */
typedef struct us_towers_wheels {
    float a, b, c;
} us_towers_wheels;

typedef struct us_towers_input {
    us_vec move;             /**< The player's; a length of 1 or more is full speed. */
    us_towers_wheels wheels; /**< The robot's, in metres a second at the rim. */
    bool give_up;
} us_towers_input;

typedef struct us_tower {
    us_vec position;
    int32_t lit;
    bool fallen;
} us_tower;

/** The field is open, so this is both the state and what either seat observes. */
typedef struct us_towers_state {
    int32_t ticks;
    bool begun; /**< Until then the robot has the field to itself, to map it. */
    us_vec player, player_velocity;
    us_vec robot, robot_velocity;
    float robot_heading;
    int32_t pressing; /**< The tower whose button the player holds, or -1. */
    float pressed;    /**< For so many seconds since its last light. */
    us_list towers;   /**< us_tower: bottom right, bottom left, top left, top right. */
    int32_t winner;   /**< A seat, or -1. */
} us_towers_state;

/** The senses of the robot's seat, by index, as understudy/robot.h takes them. */
enum {
    US_TOWERS_ENCODERS, /**< An int32_t for each wheel. */
    US_TOWERS_LASERS    /**< A float for each beam of both; empty between scans. */
};

US_API const us_game *us_towers(void);

/** Writes no more than `size` bytes. Call us_towers_defaults() instead. */
US_API void us_towers_fill_defaults(us_towers_rules *rules, size_t size);

static inline us_towers_rules us_towers_defaults(void) {
    us_towers_rules rules;
    us_towers_fill_defaults(&rules, sizeof rules);
    return rules;
}

#endif

/* Carrying out hockey's primitives. Everything is in the player's own frame, with their goal at the
 * bottom. */
#pragma once

#include "runtime/games/hockey/match.h"

enum { US_STRAIGHT_SHOT, US_LEFT_BANK, US_RIGHT_BANK, US_BLOCK, US_PREPARE };
extern const char *const us_stroke_names[];

typedef struct us_puck {
    us_vec at, velocity;
} us_puck;

/* So many seconds on, off the sides but through the ends. */
us_puck us_puck_after(const us_hockey_rules *rules, us_puck puck, float seconds);

/* Until it is level with y; INFINITY if it never will be. */
float us_puck_time_to(const us_hockey_rules *rules, us_puck puck, float y);

/* The x at which it would reach the far end if the table had no sides. */
float us_puck_aim(const us_hockey_rules *rules, us_puck puck);

typedef struct us_stroke {
    int primitive;
    /* A shot: in how many seconds, to what aim, and the puck's speed afterwards. */
    float time, aim, speed;
    /* To prepare, where to wait. To block, the line to hold, and x from where the puck will cross
     * it. */
    us_vec place;
} us_stroke;

/* Sets a shot's time to the nearest at which the paddle can make it. False if there is none. */
bool us_stroke_fit(const us_hockey_rules *rules, us_stroke *stroke, us_puck puck, us_vec paddle,
                   float top_speed);

/* The paddle's velocity for the next step. */
us_vec us_stroke_velocity(const us_hockey_rules *rules, const us_stroke *stroke, us_puck puck,
                          us_vec paddle, float top_speed);

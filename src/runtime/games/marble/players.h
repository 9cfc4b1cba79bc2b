/* The bots of marble. */
#pragma once

#include "runtime/games/marble/way.h"
#include "runtime/imitation/examples.h"

/* The scripted one. It is not fitted to any person. */
typedef struct us_tilter_settings {
    float reaction, noise, speed;
} us_tilter_settings;

extern const us_player_kind us_marble_tilter;

extern const us_player_kind us_marble_imitator;
extern const us_saved_kind us_marble_model;

enum { US_TO_CORNER, US_OFF_WALL, US_ALONG_WALL, US_LEAVE_CORNER, US_GUIDE };
extern const char *const us_roll_names[];

/* The imitator's examples: by their place in a maze that was watched, and by what is around, for
 * any maze. */
enum { US_BY_PLACE, US_BY_SURROUNDINGS };
/* A subgoal: where to, from here; the velocity there; and in how long. */
enum { US_ROLL_X, US_ROLL_Y, US_ROLL_SPEED_X, US_ROLL_SPEED_Y, US_ROLL_SECONDS };

/* The axes in which a set's vectors are. For surroundings the way leads along the first, and bends
 * to the second. */
typedef struct us_axes {
    us_vec first, second;
} us_axes;

/* A number that tells mazes apart. */
float us_maze_mark(const us_maze *maze);

us_axes us_marble_features(const us_way *way, float mark, int set, us_vec ball, us_vec velocity,
                           float features[US_FEATURES]);

static inline us_vec us_in_axes(us_axes axes, us_vec v) {
    return (us_vec){us_dot(v, axes.first), us_dot(v, axes.second)};
}

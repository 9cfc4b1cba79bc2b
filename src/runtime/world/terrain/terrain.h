/* A level's relief in motion, with one body that walks, climbs, swims and rides on it. */
#pragma once

#include "runtime/world/relief.h"
#include "understudy/senses.h"

typedef struct us_terrain_body {
    us_vec3 position;
    float heading;
    float climb; /* Upwards, in cells a second, while it is in the air. */
    int32_t medium;
    bool crouched;
} us_terrain_body;

/* Another body, which paces to and fro along a line and gets in the way. */
typedef struct us_pacer {
    us_vec3 position;
    int32_t towards; /* The end of its line that it is heading for: 0 or 1. */
    float held;      /* The seconds for which the body has been in its way. */
} us_pacer;

typedef struct us_terrain {
    const us_level *level;
    float radius, speed; /* Of the body. */
    double time;
    us_terrain_body body;
    us_odometry odometry; /* Of the last step. */
    us_vec facing;
    us_pacer pacers[US_MOST_PACERS];
    int pacer_count;
} us_terrain;

/* The highest rise that a jump clears, in cells. */
#define US_HURDLE (3 * US_STAIR)
/* In cells a second. */
#define US_LADDER_SPEED 1.5f

/* The seconds in which a platform goes up and comes back. */
double us_platform_period(us_fitting f);

/* By US_STOP_NONE and so on; then NULL. */
extern const char *const us_stop_names[];

/* The seed places the pacers along their beats. */
void us_terrain_start(us_terrain *terrain, us_cell start, float heading, uint64_t seed);

/* The height of a cell's floor now, in cells; a platform's changes. `index` is
 * us_grid_index()'s. */
float us_terrain_floor(const us_terrain *terrain, int index);
static inline us_vec3 us_terrain_spot(const us_terrain *terrain, us_cell cell) {
    return us_raised(us_cell_centre(cell),
                     us_terrain_floor(terrain, us_grid_index(&terrain->level->grid, cell)));
}
bool us_terrain_shut(const us_terrain *terrain, int index);

/* What lies between two cells that share a side, as a whisker tells it. */
int us_terrain_between(const us_terrain *terrain, int from, int to);

/* From the body, along a direction that is relative to its facing. */
us_whisker us_terrain_whisker(const us_terrain *terrain, us_vec direction, float range);

/* The senses of the body, for an animat. They have no `look`. */
us_animat_senses us_terrain_senses(us_terrain *terrain);

/* Moves the body by an action, and the platforms and pacers with it. */
void us_terrain_step(us_terrain *terrain, us_animat_action action, float seconds);

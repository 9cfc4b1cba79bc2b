/* A level in motion, with the one body that walks, jumps, climbs, swims and rides on it. */
#pragma once

#include "runtime/base/field.h"
#include "runtime/world/relief.h"
#include "understudy/senses.h"

typedef struct us_terrain_body {
    us_vec3 position;
    float heading;
    float climb; /* Upwards, in cells a second, while it is in the air. */
    int32_t medium;
    bool crouched;
    bool jumped;         /* It is in the air by its own doing. */
    int floor;           /* That it is on or above. On a link, the one that it left. */
    const us_link *link; /* That is carrying it to a floor some cells away; or NULL. */
    float carried;       /* The seconds so far, on a link that carries it. */
} us_terrain_body;

/* Another body, which paces to and fro along a line and gets in the way. */
typedef struct us_pacer {
    us_vec3 position;
    int32_t towards; /* The end of its line that it is heading for: 0 or 1. */
    float held;      /* The seconds for which the body has been in its way. */
} us_pacer;

typedef struct us_terrain {
    const us_level *level;
    float radius, speed; /* Of the body. Where there are heights, it is under a cell wide. */
    double time;
    us_terrain_body body;
    us_odometry odometry; /* Of the last us_terrain_step(). */
    us_vec facing;
    us_pacer pacers[US_MOST_PACERS];
    int pacer_count;
    /* A ride has just set the body down, and us_terrain_step() lets it walk off before the next. */
    bool alighting;
} us_terrain;

/* What a body tries to do in one tick. */
typedef struct us_effort {
    us_vec by; /* In cells along the level's axes, before wading or crouching slows it. */
    bool jump, crouch;
    bool stoops;  /* It crouches by itself where it must. */
    bool careful; /* It takes no link: a ledge stops it as a wall does. */
} us_effort;

/* By US_MEDIUM_GROUND and so on; then NULL. */
extern const char *const us_medium_names[];

/* Of a us_whisker, for the senses of games. */
extern const us_fields us_whisker_fields;

/* Puts the body in the middle of a floor, with no other bodies about. */
void us_terrain_start(us_terrain *terrain, int floor, float heading);

/* Adds the bodies that pace a relief. The seed places them along their beats. */
void us_terrain_add_pacers(us_terrain *terrain, uint64_t seed);

/* The height of a floor now, in cells; a platform's changes. */
float us_terrain_floor(const us_terrain *terrain, int floor);

static inline us_vec3 us_terrain_spot(const us_terrain *terrain, int floor) {
    return us_raised(us_cell_centre(us_grid_cell(&terrain->level->grid, floor)),
                     us_terrain_floor(terrain, floor));
}

/* Whether the body is in the air, on a ladder or on a link. */
static inline bool us_terrain_is_aloft(const us_terrain *terrain) {
    const us_terrain_body *body = &terrain->body;
    return body->link || body->medium == US_MEDIUM_AIR || body->medium == US_MEDIUM_LADDER;
}

/* Whether a wall, a door or a gate closes the floor now. */
bool us_terrain_shut(const us_terrain *terrain, int floor);

/*
 * The length, in cells, by which walkers scale all others: four times the radius that walls stop.
 * On a drawn level it is a cell. Baking lets a body come about a fifth of its radius nearer to a
 * wall.
 */
static inline float us_level_pace(const us_level *level) {
    return level->scene ? US_MAX(3.2f * level->body.radius, 1) : 1;
}

/* What bears the body. A link does from the tick in which it is taken. */
static inline int32_t us_terrain_medium(const us_terrain *terrain) {
    const us_link *link = terrain->body.link;
    return !link                          ? terrain->body.medium
           : link->kind == US_LINK_LADDER ? US_MEDIUM_LADDER
           : link->kind == US_LINK_SWIM   ? US_MEDIUM_WATER
                                          : US_MEDIUM_AIR;
}

/* The same for an animat, to which a swim is one more way of being carried. */
static inline int32_t us_terrain_footing(const us_terrain *terrain) {
    const us_link *link = terrain->body.link;
    return link && us_link_carries(link) ? US_MEDIUM_AIR : us_terrain_medium(terrain);
}

/* A whisker from a point in the body's cell, along a unit direction on the level's axes. */
us_whisker us_terrain_feel(const us_terrain *terrain, us_vec origin, us_vec direction, float range);

/* The same from the body, along a direction that is relative to its facing. */
us_whisker us_terrain_whisker(const us_terrain *terrain, us_vec direction, float range);

/* The senses of the body, for an animat. They have no `look`. */
us_animat_senses us_terrain_senses(us_terrain *terrain);

/* Moves the body, and the platforms and pacers with it. What it returns is along the level's axes.
 */
us_odometry us_terrain_move(us_terrain *terrain, us_effort effort, float seconds);

/* The same for an action, which is relative to the body's facing and may turn it. */
void us_terrain_step(us_terrain *terrain, us_animat_action action, float seconds);

/*
 * For a game on a grid: puts the body on the floor to one side, or at the end of a link there.
 * Returns the seconds that the link adds, or -1 if there is no way.
 */
float us_terrain_hop(us_terrain *terrain, int side, bool jump, bool *teleported);

/* How far a jump at full speed aims, in cells. Of the links on one side, a body takes the one that
 * lands nearest to its aim, so a slower jump picks a nearer one. */
static inline float us_jump_range(const us_level *level) {
    return level->body.leap + 4 * (float)(level->grid.floors->margin + 1);
}

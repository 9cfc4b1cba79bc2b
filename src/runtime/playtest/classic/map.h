/* The robot's own map: what its rays have shown it lately, and the frontiers of that. */
#pragma once

#include "runtime/playtest/explore/match.h"

/* Known floor cells that touch each other, each of them beside an unknown cell. */
typedef struct us_frontier {
    us_vec3 centroid;
    float distance; /* From the robot: to the centroid, or among storeys the mean walk. */
    int nearest;    /* To the robot, of the floors that it can stand on. */
} us_frontier;

typedef struct us_classic_map {
    us_grid walkable; /* Known floor with room for the body, as of the last update. */
    us_frontier *frontiers;
    int frontier_count;

    us_clearance clearance;
    uint8_t *fitting; /* How each cell stands with the clearance. NULL unless the body is wide. */
    uint8_t *marks;   /* What each cell is known to be. */
    float *seen_at;
    int *known; /* The cells that are not unknown. */
    int known_count;
    bool knows_a_wall;
    int *queue;
    int *steps;  /* Where there are heights: the walk to each known floor, or -1. */
    float speed; /* In cells a second, by which a link's time counts as a walk. */
} us_classic_map;

/* Frontiers do not touch, so on a flat level any square of four cells holds part of at most one. */
static inline size_t us_most_frontiers(const us_grid *grid) {
    return us_grid_size(grid) / (grid->floors ? 1 : 4) + 1;
}

/* It takes the shape of the level's grid, and none of its walls. */
bool us_classic_map_create(us_classic_map *map, const us_grid *level, float radius, us_pool *pool,
                           us_error *error);

/* Takes in a sense's reply. */
void us_classic_map_note(us_classic_map *map, us_seen_cells reply, float time);

/* Forgets what was last seen before `oldest`, and finds the frontiers for a robot at `position`, on
 * `floor`. */
void us_classic_map_update(us_classic_map *map, float oldest, us_vec3 position, int floor);

/* From a point to the centre of the nearest known wall, or where there are heights to the nearest
 * known end of the floor; 0 if none is known. */
float us_classic_map_wall_distance(const us_classic_map *map, us_vec3 point);

/* The robot's own map: what its rays have shown it lately, and the frontiers of that. */
#pragma once

#include "runtime/world/clearance.h"
#include "understudy/explore.h"

/* Known floor cells that touch each other, each of them beside an unknown cell. */
typedef struct us_frontier {
    us_vec centroid;
    us_cell nearest; /* To the robot, of the cells that it can stand on. */
} us_frontier;

typedef struct us_classic_map {
    us_grid walkable; /* Known floor with room for the body, as of the last update. */
    us_frontier *frontiers;
    int frontier_count;

    us_clearance clearance;
    uint8_t *marks; /* What each cell is known to be. */
    float *seen_at;
    int *known; /* The cells that are not unknown. */
    int known_count;
    bool knows_a_wall;
    int *queue;
} us_classic_map;

bool us_classic_map_create(us_classic_map *map, int width, int height, float radius, us_pool *pool,
                           us_error *error);

/* Takes in a sense's reply. */
void us_classic_map_note(us_classic_map *map, us_list cells, float time);

/* Forgets what was last seen before `oldest`, and finds the frontiers for a robot at `position`. */
void us_classic_map_update(us_classic_map *map, float oldest, us_vec position);

/* From a point to the centre of the nearest known wall; 0 if none is known. */
float us_classic_map_wall_distance(const us_classic_map *map, us_vec point);

/* The robot's own map: what its rays have shown it lately, and the frontiers of that. */
#pragma once

#include "runtime/world/clearance.h"
#include "understudy/explore.h"

/* Known floor cells that touch each other, each of them beside an unknown cell. */
typedef struct us_frontier {
    us_vec centroid;
    us_cell nearest; /* To the robot, of the cells that it can stand on. */
} us_frontier;

typedef struct us_chart {
    us_grid walkable; /* Known floor with room for the body, as of the last review. */
    us_frontier *frontiers;
    int frontier_count;

    us_clearance clearance;
    uint8_t *marks; /* What each cell is known to be. */
    float *seen_at;
    int *known; /* The cells that are not unknown. */
    int known_count;
    bool knows_a_wall;
    int *queue;
} us_chart;

bool us_chart_create(us_chart *chart, int width, int height, float radius, us_pool *pool,
                     us_error *error);

/* Takes in a sense's reply. */
void us_chart_note(us_chart *chart, us_list cells, float time);

/* Forgets what was last seen before `oldest`, and finds the frontiers for a robot at `position`. */
void us_chart_review(us_chart *chart, float oldest, us_vec position);

/* From a point to the centre of the nearest known wall; 0 if none is known. */
float us_chart_wall_distance(const us_chart *chart, us_vec point);

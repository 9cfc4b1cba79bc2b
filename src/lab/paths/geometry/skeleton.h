/* A level's Voronoi points, with the critical ones and their groups (Zini, 4.5.1). */
#pragma once

#include "lab/maths/point_tree.h"
#include "runtime/world/level.h"

typedef struct us_skeleton {
    const us_level *level;
    us_point *points;
    int *group; /* Of each point, or -1 unless it is critical: one with a single nearest point. */
    int point_count, critical_count, group_count;
    us_point_tree tree;
} us_skeleton;

us_skeleton *us_skeleton_create(const us_level *level, us_pool *pool, us_error *error);

/*
 * The point that stands for a cell: the nearest that is not behind a wall, or the nearest of all
 * if the cell is itself a wall or none is in sight. Ties go to the lower index.
 */
int us_skeleton_point_for(const us_skeleton *skeleton, us_cell cell);

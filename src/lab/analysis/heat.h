/* Where runs went on a level, added up one run at a time. */
#pragma once

#include "runtime/world/level.h"
#include "runtime/world/run.h"

/* Counted in square tiles: single cells, unless the level is too large to draw so finely. */
typedef struct us_heat {
    const us_level *level;
    bool on_grid;
    int tile, columns, rows;
    int floor_tiles; /* Those with any floor. */
    int runs;
    int *passed;     /* How many runs came there, or in free movement within a cell of it. */
    double *seconds; /* Spent there, by all runs together. */
    int *last_run;
} us_heat;

bool us_heat_create(us_heat *heat, const us_level *level, bool on_grid, us_pool *pool,
                    us_error *error);

static inline int us_heat_tile(const us_heat *heat, us_cell cell) {
    if (heat->tile == 1)
        return cell.y * heat->columns + cell.x;
    return cell.y / heat->tile * heat->columns + cell.x / heat->tile;
}

void us_heat_add(us_heat *heat, const us_path *path);

/* Of the floor with `steps` from the start, the part that under `share` of the runs passed. */
double us_heat_seldom_passed(const us_heat *heat, const int *steps, double share);

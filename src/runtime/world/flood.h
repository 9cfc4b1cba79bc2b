/*
 * Flood fill: the one breadth-first search over cells.
 *
 * The search knows which cells are neighbours, and its caller which of them may be entered. It is
 * inline so that the compiler can fold the caller's test into the loop.
 */
#pragma once

#include "runtime/world/grid.h"

#include <assert.h>

/*
 * Whether to queue the cell `to`, which lies at steps[side] from `from`. It must mark a cell that
 * it accepts, so that it accepts none twice.
 */
typedef bool us_flood_enter(void *context, int from, int to, int side);

typedef struct us_flood {
    const us_cell *steps; /* To a cell's neighbours, in the order in which they are tried. */
    int sides;            /* How many steps there are. */
    int stride;           /* Between the indices of one row and the next. */
    int rows;             /* Of a plain array; 0 for a grid, whose ring needs no bounds checks. */
    int *cells;           /* The indices reached so far, nearest first. */
    int count;
    int expanded; /* The first so many cells have had their neighbours tried. */
} us_flood;

/*
 * An empty search over a grid's indices, to 4 or 8 `sides`. `cells` is room for every cell that it
 * may reach. No cell of the grid's ring may be entered.
 */
static inline us_flood us_flood_on_grid(const us_grid *grid, int sides, int *cells) {
    assert(sides == 4 || sides == 8);
    return (us_flood){us_neighbours, sides, grid->stride, 0, cells, 0, 0};
}

/* The same over a plain array, whose indices are y * width + x. */
static inline us_flood us_flood_on_array(int width, int height, int sides, int *cells) {
    assert((sides == 4 || sides == 8) && width > 0 && height > 0);
    return (us_flood){us_neighbours, sides, width, height, cells, 0, 0};
}

/* Adds a cell to start from, which the caller has marked. */
static inline void us_flood_seed(us_flood *flood, int index) {
    flood->cells[flood->count++] = index;
}

/* Tries the neighbours of the next cell, for a caller that may stop early. */
static inline void us_flood_expand(us_flood *flood, us_flood_enter *enter, void *context) {
    assert(flood->expanded < flood->count);
    int from = flood->cells[flood->expanded++];
    for (int side = 0; side < flood->sides; side++) {
        us_cell step = flood->steps[side];
        if (flood->rows > 0) {
            int x = from % flood->stride + step.x, y = from / flood->stride + step.y;
            if (x < 0 || y < 0 || x >= flood->stride || y >= flood->rows)
                continue;
        }
        int to = from + step.y * flood->stride + step.x;
        if (enter(context, from, to, side))
            flood->cells[flood->count++] = to;
    }
}

/* Spreads as far as it can. Returns how many cells it has reached, with the seeds. */
static inline int us_flood_fill(us_flood *flood, us_flood_enter *enter, void *context) {
    while (flood->expanded < flood->count)
        us_flood_expand(flood, enter, context);
    return flood->count;
}

/*
 * Sets to `replacement` the bytes that equal marks[first] and are joined to it. An empty `flood`
 * gives the layout, and its `cells` list them afterwards. Returns how many there are.
 */
int us_flood_replace(us_flood flood, uint8_t *marks, int first, uint8_t replacement);

/*
 * For each index of the grid, the fewest steps over open cells from `from`, or -1. With 8 `sides`
 * a diagonal step that cuts no corner counts as one too. NULL if memory runs out.
 */
int *us_flood_steps(const us_grid *grid, us_cell from, int sides, us_pool *pool, us_error *error);

/*
 * Flood fill: the one breadth-first search over floors.
 *
 * The search knows which floors are neighbours, and its caller which of them may be entered. It is
 * inline so that the compiler can fold the caller's test into the loop.
 */
#pragma once

#include "runtime/world/grid.h"

/*
 * Whether to queue `to`, which lies at us_neighbours[side] from `from`, or else US_BY_LINK. It must
 * mark a floor that it accepts, so that it accepts none twice. It is never asked about floor 0 of a
 * grid with heights.
 */
typedef bool us_flood_enter(void *context, int from, int to, int side);

typedef struct us_flood {
    const us_cell *steps;   /* us_neighbours, unless the search of a plain array sets others. */
    int sides;              /* How many of them are tried. */
    int stride;             /* Between the indices of one row and the next. */
    int rows;               /* Of a plain array; 0 for a grid, whose ring needs no bounds checks. */
    const us_grid *layered; /* The grid, if it has heights. */
    bool on_foot;           /* It follows no links. */
    int *cells;             /* The indices reached so far, nearest first. */
    int count;
    int expanded; /* The first so many have had their neighbours tried. */
} us_flood;

/*
 * An empty search over a grid's floors, to 4 or 8 `sides` and along links. `cells` is room for
 * every floor that it may reach. No cell of the grid's ring may be entered.
 */
static inline us_flood us_flood_on_grid(const us_grid *grid, int sides, int *cells) {
    assert(sides == 4 || sides == 8);
    return (us_flood){.steps = us_neighbours,
                      .sides = sides,
                      .stride = grid->stride,
                      .layered = grid->floors ? grid : NULL,
                      .cells = cells};
}

/* The same over a plain array, whose indices are y * width + x. */
static inline us_flood us_flood_on_array(int width, int height, int sides, int *cells) {
    assert((sides == 4 || sides == 8) && width > 0 && height > 0);
    return (us_flood){
        .steps = us_neighbours, .sides = sides, .stride = width, .rows = height, .cells = cells};
}

/* Adds a cell to start from, which the caller has marked. */
static inline void us_flood_seed(us_flood *flood, int index) {
    flood->cells[flood->count++] = index;
}

static inline void us_flood_expand_floor(us_flood *flood, int from, us_flood_enter *enter,
                                         void *context) {
    for (int side = 0; side < flood->sides; side++) {
        int to = us_grid_beside(flood->layered, from, side);
        if (to && enter(context, from, to, side))
            flood->cells[flood->count++] = to;
    }
    us_link_range links = us_links_from(flood->layered->floors, from);
    for (const us_link *link = links.first; !flood->on_foot && link < links.end; link++)
        if (us_link_is_open(flood->layered, link) && enter(context, from, link->to, US_BY_LINK))
            flood->cells[flood->count++] = link->to;
}

/* Tries the neighbours of the next cell, for a caller that may stop early. */
static inline void us_flood_expand(us_flood *flood, us_flood_enter *enter, void *context) {
    assert(flood->expanded < flood->count);
    int from = flood->cells[flood->expanded++];
    if (flood->layered) {
        us_flood_expand_floor(flood, from, enter, context);
        return;
    }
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

/* The same, but no further than so many steps, rounded up. */
static inline void us_flood_within(us_flood *flood, float steps, us_flood_enter *enter,
                                   void *context) {
    for (int taken = 0; (float)taken < steps && flood->expanded < flood->count; taken++)
        for (int end = flood->count; flood->expanded < end;)
            us_flood_expand(flood, enter, context);
}

/*
 * Sets to `replacement` the bytes that equal marks[first] and are joined to it. An empty `flood`
 * gives the layout, and its `cells` list them afterwards. Returns how many there are.
 */
int us_flood_replace(us_flood flood, uint8_t *marks, int first, uint8_t replacement);

/*
 * For each floor, the fewest steps over open ones from `from`, or -1. A link counts as one step.
 * With 8 `sides`, so does a diagonal that cuts no corner. NULL if memory runs out.
 */
int *us_flood_steps(const us_grid *grid, int from, int sides, us_pool *pool, us_error *error);

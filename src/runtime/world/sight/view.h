/* All the floor cells that can be seen from a point, at a cost that goes with their number. */
#pragma once

#include "runtime/world/grid.h"

/* The directions between two slopes that reach one cell. */
typedef struct us_wedge {
    int u, v;
    double low, high;
} us_wedge;

typedef struct us_view {
    const us_grid *grid;
    us_vec eye;
    float range;
    us_wedge *room; /* For us_view_room() wedges. */
    /* In degrees. By line, cells may be left out that lie within `blind` of straight behind. */
    float heading, blind;
} us_view;

size_t us_view_room(const us_grid *grid, float range);

/*
 * Both list in `cells`, once each, the open cells whose centres are in range, the eye's own first,
 * and return how many. They are those to which us_line_clear() holds, or those that span a
 * rectangle of open cells with the eye's. `cells` must have room for one more than that.
 */
int us_view_by_line(const us_view *view, us_cell *cells);
int us_view_by_box(const us_view *view, us_cell *cells);

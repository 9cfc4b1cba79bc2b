/* All the floor of a flat grid that can be seen from a point, at a cost that goes with its area. */
#pragma once

#include "runtime/world/floor_set.h"

/* The directions between two slopes, in columns for each row, that reach a row. */
typedef struct us_wedge {
    double low, high;
    int row; /* Counted from the eye's. */
} us_wedge;

typedef struct us_view {
    const us_grid *grid;
    us_vec eye;
    float range;
    float heading, arc; /* In degrees. */
    us_wedge *room;     /* For us_view_room() wedges. */
} us_view;

size_t us_view_room(const us_grid *grid, float range);

/*
 * Both add to `seen` the eye's own cell, and the open ones whose centres are in range and within
 * the arc. They are those to which us_line_clear() holds, or those that span a rectangle of open
 * cells with the eye's.
 */
void us_view_by_line(const us_view *view, us_floor_set *seen);
void us_view_by_box(const us_view *view, us_floor_set *seen);

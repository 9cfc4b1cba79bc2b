/*
 * Where a body that is at least a cell wide has room.
 *
 * Cell centres cannot tell that: such a body passes a gap of two cells along the line between them.
 * So the distance to the nearest wall is kept on a lattice of points half a cell apart. The middle
 * of every gap between two walls is one of those points. Gaps along the rows and columns are judged
 * exactly; a slanting one may need a third of a cell to spare.
 */
#pragma once

#include "runtime/world/grid.h"

/* Point (x, y) of the lattice lies at (x / 2, y / 2) in the level. */
typedef struct us_clearance {
    float radius;
    int columns, rows;
    int far;            /* The squared distance, in half cells, from which a wall is ignored. */
    int needed;         /* The least at which the body fits. */
    uint16_t *nearness; /* `far` less that to the nearest wall. NULL unless the body is wide. */
} us_clearance;

/* What a body needs to spare on each side: an exact fit could be entered only by perfect aim. */
#define US_LEAST_SLACK 0.002f

/* A narrower body passes wherever the floor does. */
static inline bool us_body_is_wide(float radius) {
    return radius + US_LEAST_SLACK >= 0.5f;
}

/* With no walls yet. For a narrow body it allocates nothing, and every cell has room. */
bool us_clearance_create(us_clearance *clearance, int width, int height, float radius,
                         us_pool *pool, us_error *error);

/* The wall may be in the ring around the level. */
void us_clearance_add_wall(us_clearance *clearance, us_cell wall);

/* How many cells away a wall can take a cell's room. */
static inline int us_clearance_span(const us_clearance *clearance) {
    return (int)clearance->radius + 2;
}

/* Takes all walls off the points of one cell, or of every cell. */
void us_clearance_forget(us_clearance *clearance, us_cell cell);
void us_clearance_forget_all(us_clearance *clearance);

static inline us_vec us_lattice_place(us_cell point) {
    return (us_vec){(float)point.x / 2, (float)point.y / 2};
}

/* One of a cell's nine points, from 0 for its centre. */
us_cell us_lattice_point(us_cell cell, int which);

/* For a wide body, and any point however far outside. */
bool us_clearance_fits(const us_clearance *clearance, us_cell point);

/* Whether the body can have its centre in the cell, and no gap that is too narrow for it lies
 * within the cell or along its edge. So it can go from any such cell to any beside it. */
bool us_clearance_has_room(const us_clearance *clearance, us_cell cell);

/* The cell's centre, moved as little as it takes for the body to fit, if it has room. */
us_vec us_clearance_spot(const us_clearance *clearance, us_cell cell);

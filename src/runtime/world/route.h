/* Shortest routes between cells. No route cuts the corner of a closed cell. */
#pragma once

#include "runtime/world/grid.h"

typedef enum us_route_kind {
    US_ROUTE_FOUR,     /* A* over the cells that share a side. */
    US_ROUTE_EIGHT,    /* A* with diagonal steps too. */
    US_ROUTE_ANY_ANGLE /* Theta* (Nash, Daniel, Koenig and Felner): never longer than EIGHT. */
} us_route_kind;

typedef struct us_route {
    const us_cell *cells; /* From start to goal; with any angle, only the bends between them. */
    int count;            /* 0 if there is no route. */
    double length;
} us_route;

/* Room for one search at a time on a grid, whose cells may change between searches. */
typedef struct us_router us_router;

us_router *us_router_create(const us_grid *grid, us_pool *pool, us_error *error);

/*
 * The route lasts until the next search. Its shortcuts keep `margin` (under 0.5) from closed
 * cells. The start may itself be closed. Allocates nothing.
 */
us_route us_router_find(us_router *router, us_cell start, us_cell goal, us_route_kind kind,
                        float margin);

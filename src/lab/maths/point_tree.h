/* A k-d tree over points in the plane. */
#pragma once

#include "runtime/base/memory.h"

typedef struct us_point {
    double x, y;
} us_point;

typedef struct us_point_tree {
    struct us_tree_point *nodes;
    int count;
} us_point_tree;

/* Is shown a point within the search's radius, and returns the radius to go on with. */
typedef double us_point_visitor(void *context, int index, double distance);

bool us_point_tree_create(us_point_tree *tree, const us_point *points, int count, us_pool *pool,
                          us_error *error);

/* Visits every point within `radius` of `centre`, the border too, nearer ones tending to be first.
 */
void us_point_tree_search(const us_point_tree *tree, us_point centre, double radius,
                          us_point_visitor *visit, void *context);

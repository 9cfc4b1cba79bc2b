/* Where things lie in a projection on to two axes, or three. */
#pragma once

#include "lab/maths/point_tree.h"

enum { US_MOST_AXES = 3 };

/* Side 0 has the first two axes, side 1 the first and the third, and side 2 the last two. With two
 * axes there is only the first side. */
typedef struct us_embedding {
    int axes;
    us_point *sides[US_MOST_AXES];
} us_embedding;

/* Those of each side. */
static const int us_side_axes[US_MOST_AXES][2] = {{0, 1}, {0, 2}, {1, 2}};

static inline int us_side_count(const us_embedding *places) {
    return places->axes == 2 ? 1 : US_MOST_AXES;
}

/* All lie nowhere, at NAN. */
bool us_embedding_create(us_embedding *places, int axes, int count, us_pool *pool, us_error *error);

void us_embedding_set(const us_embedding *places, int index, const double *along);
double us_embedding_along(const us_embedding *places, int index, int axis);

#include "lab/statistics/projection/embedding.h"

#include <assert.h>
#include <math.h>

bool us_embedding_create(us_embedding *places, int axes, int count, us_pool *pool,
                         us_error *error) {
    assert(axes == 2 || axes == US_MOST_AXES);
    *places = (us_embedding){.axes = axes};
    for (int side = 0; side < us_side_count(places); side++)
        if (!(places->sides[side] = US_NEW(pool, us_point, count, error)))
            return false;
    for (int i = 0; i < count; i++)
        us_embedding_set(places, i, (double[]){NAN, NAN, NAN});
    return true;
}

void us_embedding_set(const us_embedding *places, int index, const double *along) {
    for (int side = 0; side < us_side_count(places); side++)
        places->sides[side][index] =
            (us_point){along[us_side_axes[side][0]], along[us_side_axes[side][1]]};
}

double us_embedding_along(const us_embedding *places, int index, int axis) {
    assert(axis < places->axes);
    return axis == 0 ? places->sides[0][index].x : places->sides[axis - 1][index].y;
}

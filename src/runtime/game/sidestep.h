/* Going round something that stands in the way. */
#pragma once

#include "runtime/base/maths.h"

/* Whether an obstacle lies within a clearance of the way. Both are given from the mover. If so,
 * `step` leads from the obstacle to a clearance beside it, on the side by which the way already
 * passes. */
static inline bool us_sidestep(us_vec way, us_vec obstacle, float clearance, us_vec *step) {
    us_vec ahead = us_unit(way);
    float along = us_dot(obstacle, ahead), aside = us_cross(ahead, obstacle);
    *step = us_scale((us_vec){-ahead.y, ahead.x}, aside > 0 ? -clearance : clearance);
    return !(along <= 0 || along > us_length(way) || fabsf(aside) > clearance);
}

/* A base on three omni wheels, which stand at 60, 180 and 300 degrees and roll the way that angles
 * grow. */
#pragma once

#include "runtime/base/maths.h"

enum { US_WHEELS = 3 };

/* A place and a heading; or a move, or a speed, in the mover's own frame, where x is ahead. */
typedef struct us_pose {
    us_vec at;
    float heading;
} us_pose;

/* `arm` is from the centre to a wheel. Rims roll in the unit of `at`. */
void us_omni_rims(us_pose move, float arm, float rims[US_WHEELS]);
us_pose us_omni_move(const float rims[US_WHEELS], float arm);

/* Where a short move leads. */
us_pose us_pose_after(us_pose pose, us_pose move);
/* The move that leads from one to the other. */
us_pose us_pose_change(us_pose from, us_pose to);

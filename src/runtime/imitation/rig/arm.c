#include "runtime/imitation/rig/arm.h"

#include "runtime/base/maths.h"
#include "runtime/base/memory.h"

#include <stdlib.h>
#include <string.h>

us_arm us_arm_of(const us_taught_pose *poses, int columns, int rows) {
    return (us_arm){poses, columns, rows, 0, 0, *poses, *poses, *poses};
}

us_arm *us_arm_create(const us_taught_pose *poses, int32_t columns, int32_t rows, us_error *error) {
    bool sound = poses && columns >= 2 && rows >= 2 && columns <= 1000 && rows <= 1000;
    for (int i = 0; sound && i < columns * rows; i++)
        sound = (i % columns == 0 || poses[i].place.x > poses[i - 1].place.x) &&
                (i < columns || poses[i].place.y > poses[i - columns].place.y);
    size_t size = sound ? (size_t)columns * rows * sizeof *poses : 0;
    us_arm *arm = sound || US_FAIL(error, "an arm needs a grid of 2 to 1000 poses each way, in "
                                          "which x rises along each row and y down each column")
                      ? us_alloc(1, sizeof *arm + size, error)
                      : NULL;
    if (arm)
        *arm = us_arm_of(memcpy(arm + 1, poses, size), columns, rows);
    return arm;
}

void us_arm_free(us_arm *arm) {
    free(arm);
}

static us_taught_pose between(const us_taught_pose *a, const us_taught_pose *b, float share) {
    share = US_CLAMP(share, 0, 1);
    us_taught_pose pose = {us_between(a->place, b->place, share), {0}};
    for (int i = 0; i < US_MOST_JOINTS; i++)
        pose.angles[i] = a->angles[i] + (b->angles[i] - a->angles[i]) * share;
    return pose;
}

/* Where the upright line at x crosses a row of poses. */
static us_taught_pose on_row(const us_arm *arm, int row, float x) {
    const us_taught_pose *left = arm->poses + (size_t)row * arm->columns,
                         *last = left + arm->columns - 2;
    while (left < last && left[1].place.x < x)
        left++;
    return between(left, left + 1, (x - left->place.x) / (left[1].place.x - left->place.x));
}

/* The paper's figure 5: between the crossings of the rows above and below. */
static us_taught_pose pose_at(const us_arm *arm, us_vec place) {
    us_taught_pose above = on_row(arm, 0, place.x), below = on_row(arm, 1, place.x);
    for (int row = 2; row < arm->rows && below.place.y < place.y; row++) {
        above = below;
        below = on_row(arm, row, place.x);
    }
    return between(&above, &below, (place.y - above.place.y) / (below.place.y - above.place.y));
}

int32_t us_arm_move(us_arm *arm, us_vec place, float speed) {
    const float longest = 3600.0f * US_ARM_RATE;
    arm->from = arm->now;
    arm->to = speed > 0 && isfinite(place.x + place.y) ? pose_at(arm, place) : arm->now;
    float steps =
        speed > 0 ? ceilf(us_distance(arm->from.place, arm->to.place) / speed * US_ARM_RATE - 1e-3f)
                  : 1;
    arm->step = 0;
    return arm->steps = (int)US_CLAMP(steps, 1, longest);
}

const float *us_arm_step(us_arm *arm) {
    if (arm->step < arm->steps) {
        float t = (float)++arm->step / (float)arm->steps;
        arm->now = between(&arm->from, &arm->to, t * t * t * (10 + t * (6 * t - 15)));
    }
    return arm->now.angles;
}

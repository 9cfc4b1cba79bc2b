/* An arm whose poses stay with the caller. */
#pragma once

#include "understudy/rig.h"

struct us_arm {
    const us_taught_pose *poses;
    int columns, rows, step, steps;
    us_taught_pose from, to, now;
};

us_arm us_arm_of(const us_taught_pose *poses, int columns, int rows);

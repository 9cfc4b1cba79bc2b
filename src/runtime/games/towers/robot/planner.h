/* The planner of the thesis's 4.2. All that it knows of the game is in its rows. */
#pragma once

#include "runtime/base/memory.h"
#include "understudy/robot.h"

enum { US_LAYERS = US_LAYER_BEHAVIOUR + 1 };

/* Starts as {rows, count}. */
typedef struct us_planner {
    const us_plan_row *rows;
    int count;
    const us_plan_row *chosen[US_LAYERS]; /* NULL from the first layer that had no row to take. */
    us_aim aim;
} us_planner;

/* Whether each row has a name, serves some row, and is served. */
bool us_planner_check(const us_planner *planner, us_error *error);

/* Plans once, so many seconds after it last did. It keeps the situation's names and their seconds.
 */
void us_plan(us_planner *planner, us_situation *situation, float seconds);

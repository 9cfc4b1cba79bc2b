/* The goals of a level, by which its pacing is told. They follow from the level and the rules. */
#pragma once

#include "runtime/playtest/figures/tiling.h"
#include "understudy/playtest.h"

/* The start is goal 0. Goal i + 1 is target i, up to the pickups; then come doors, then secrets. */
typedef struct us_goals {
    const us_tiling *tiling;
    us_goal *of; /* With only their kinds, targets and names. */
    int count, find_count;
    int door_of_key[US_KEY_LOCKS]; /* A goal, or 0. */
    int *of_mechanism;             /* A secret's goal, or 0. */
    uint16_t *find_near;           /* By floor: the nearest find that is a short walk away, or 0. */
    float near;                    /* That walk, in cells. */
} us_goals;

bool us_goals_create(us_goals *goals, const us_tiling *tiling, us_pool *pool, us_error *error);

/* The goal of the door on a floor, or 0. */
int us_goal_of_door(const us_goals *goals, int floor);

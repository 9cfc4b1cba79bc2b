/* The built-in rows of the planner (the thesis's 3.4.5 and 4.3). */
#pragma once

#include "runtime/games/towers/robot/habits.h"
#include "runtime/games/towers/robot/perception.h"

/* The rows' context. */
typedef struct us_tactics {
    us_random random;
    us_scan_outline outline;
    float speed;
    int attacks;          /* Begun so far. */
    int target, before;   /* The last two towers attacked, or -1. */
    int next, rival;      /* The best tower, and the next best if it is about as good; or -1. */
    bool wary;            /* Whether the next attack shuns the tower before the last. */
    us_vec start, threat; /* Where this action began, and what it flees. */
    us_habits habits;     /* Has none, unless the robot watches for them. */
} us_tactics;

extern const us_plan_row us_built_in_rows[];
extern const int us_built_in_row_count;

/* Each tower's utility for the next attack. One that is taken has -INFINITY. */
void us_tower_utilities(const us_tactics *tactics, const us_situation *situation,
                        float utilities[4]);

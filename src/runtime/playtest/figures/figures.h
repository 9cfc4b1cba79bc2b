/* The figures that a playtest gives for one level and one kind of player. */
#pragma once

#include "runtime/playtest/figures/statistics.h"
#include "runtime/playtest/figures/tally.h"

enum { US_MILESTONE_COUNT = 4, US_HALF = 1, US_ALL_GROUPS = -1, US_THE_FINISH = -1 };

/* A quarter, half, three quarters and nine tenths. */
extern const double us_milestones[US_MILESTONE_COUNT];

/* Floor that a smaller share of runs than this passes is seldom visited. */
extern const double us_seldom;

/* When runs reached some end: the finish, or one target. Shares are of all runs. */
typedef struct us_arrivals {
    int runs, arrived;
    double share;
    us_interval interval;
    double by[US_MILESTONE_COUNT]; /* When so many had arrived; INFINITY if they never did. */
    us_interval median;            /* The 95% interval of the time by which half have. */
    double mean;                   /* With the time limit for each that never did. */
    double mean_arrived;           /* Of those that did; INFINITY if none. */
    const double *sorted;          /* The times of all runs; only for the finish of all groups. */
} us_arrivals;

typedef struct us_figures {
    const us_tally *tally;
    us_arrivals finish;
    us_arrivals *targets;
    int hardest, runner_up; /* The targets with the highest means; the same if there is one. */
    bool clearly_hardest;   /* The two differ by more than chance would give. */
    double least_seconds;   /* No run can finish sooner. */
    double seldom_visited;
} us_figures;

/* Of one group or US_ALL_GROUPS, at one target or US_THE_FINISH. `runs` may be 0. */
bool us_arrivals_of(const us_tally *tally, int group, int target, us_arrivals *out, us_pool *pool,
                    us_error *error);

/* The tally must hold a run. */
us_figures *us_figures_of(const us_tally *tally, us_pool *pool, us_error *error);

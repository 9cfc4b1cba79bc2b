/* The goals' visits of many runs, added up. Its memory does not grow with the runs. */
#pragma once

#include "runtime/playtest/pacing/histogram.h"
#include "runtime/playtest/pacing/visits.h"

typedef struct us_pacing_tally {
    us_goals goals;
    struct us_goal_tally *of; /* By goal. */
    us_histogram strays, longest_lulls;
    const us_goal **listed;
    us_level_pacing pacing;
} us_pacing_tally;

bool us_pacing_tally_create(us_pacing_tally *tally, const us_tiling *tiling, us_pool *pool,
                            us_error *error);

/* `stray` is its walk over the shortest way, or INFINITY if it has none. */
void us_pacing_tally_add(us_pacing_tally *tally, const us_goal_visits *visits, float stray);

/* There must be a run. */
const us_level_pacing *us_pacing_tally_update(us_pacing_tally *tally);

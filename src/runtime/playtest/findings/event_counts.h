/* Footprints added up: for each event and place, how many runs of each group had it there. */
#pragma once

#include "runtime/playtest/findings/events.h"

typedef struct us_census {
    const us_tiling *tiling;
    us_gaps gaps;
    int groups;
    int *counts;   /* By slot and group. */
    int *examples; /* By slot: the first run to have it (for US_EVENT_SAW, to lack it), or -1. */
    int finishers_through[US_MOST_GAPS];
    int runs;
    double *seen_shares; /* Of each run. */
} us_census;

/* Also finds the gaps, so the tiling must have a reach. */
bool us_census_create(us_census *census, const us_tiling *tiling, int groups, int most_runs,
                      us_pool *pool, us_error *error);

void us_census_add(us_census *census, const us_footprint *footprint, int group, bool finished);

/* A count for each group. */
static inline const int *us_census_counts(const us_census *census, us_event event, int place) {
    return census->counts + (size_t)us_event_slot(census->tiling, event, place) * census->groups;
}

int us_census_total(const us_census *census, us_event event, int place);

/* The mean share of the floor that a run sees. */
double us_census_seen(const us_census *census);

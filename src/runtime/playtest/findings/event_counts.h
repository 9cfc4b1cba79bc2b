/* The events of many runs added up: for each event and place, how many runs had it there. */
#pragma once

#include "runtime/playtest/findings/events.h"

typedef struct us_event_counts {
    const us_tiling *tiling;
    us_gaps gaps;
    int groups, runs;
    int *totals;   /* By slot. */
    double *lulls; /* By slot: the sum of the runs' own. */
    int *by_group; /* By slot and group. */
    /* By slot: the first run to have it (for US_EVENT_SAW, to lack it), or -1; and when it did. */
    int *examples;
    float *example_times;
    int finishers_through[US_MOST_GAPS];
    double *seen_shares; /* Of each run. */
} us_event_counts;

/* Also finds the gaps, so the tiling must have a reach. */
bool us_event_counts_create(us_event_counts *counts, const us_tiling *tiling, int groups,
                            int most_runs, us_pool *pool, us_error *error);

void us_event_counts_add(us_event_counts *counts, const us_run_events *events, int group,
                         bool finished);

static inline int us_runs_with(const us_event_counts *counts, us_event event, int place) {
    return counts->totals[us_event_slot(counts->tiling, event, place)];
}

/* The mean share of the floor that a run sees. */
double us_mean_seen(const us_event_counts *counts);

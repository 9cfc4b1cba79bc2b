#include "runtime/playtest/findings/event_counts.h"

#include <assert.h>
#include <string.h>

bool us_event_counts_create(us_event_counts *counts, const us_tiling *tiling, int groups,
                            int most_runs, us_pool *pool, us_error *error) {
    size_t slots = us_event_slots(tiling);
    *counts = (us_event_counts){.tiling = tiling,
                                .groups = groups,
                                .totals = US_NEW(pool, int, slots, error),
                                .lulls = US_NEW(pool, double, slots, error),
                                .example_times = US_NEW(pool, float, slots, error),
                                .by_group = US_NEW(pool, int, slots *groups, error),
                                .examples = US_NEW(pool, int, slots, error),
                                .seen_shares = US_NEW(pool, double, most_runs, error)};
    if (counts->examples)
        memset(counts->examples, -1, slots * sizeof(int));
    return counts->totals && counts->lulls && counts->by_group && counts->example_times &&
           counts->examples && counts->seen_shares && us_gaps_find(tiling, &counts->gaps, error);
}

void us_event_counts_add(us_event_counts *counts, const us_run_events *events, int group,
                         bool finished) {
    const us_tiling *tiling = counts->tiling;
    assert(events->tiling == tiling && group < counts->groups);
    const float *when = events->when;
    for (int slot = 0, slots = us_event_slots(tiling), sights = tiling->count; slot < slots;
         slot++) {
        bool had = when[slot] < INFINITY, is_sight = slot < sights;
        if (had) {
            counts->totals[slot]++;
            counts->lulls[slot] += events->lulls[slot];
            counts->by_group[(size_t)slot * counts->groups + group]++;
        }
        /* The example of a sight is a run that missed it. */
        if (had != is_sight && counts->examples[slot] < 0) {
            counts->examples[slot] = counts->runs;
            counts->example_times[slot] = had ? events->when[slot] : 0;
        }
    }
    for (int gap = 0; finished && gap < counts->gaps.count; gap++)
        counts->finishers_through[gap] +=
            events->when[us_event_slot(tiling, US_EVENT_THROUGH_GAP, gap)] < INFINITY;
    counts->seen_shares[counts->runs++] = events->seen_share;
}

double us_mean_seen(const us_event_counts *counts) {
    double sum = 0;
    for (int run = 0; run < counts->runs; run++)
        sum += counts->seen_shares[run];
    return sum / counts->runs;
}

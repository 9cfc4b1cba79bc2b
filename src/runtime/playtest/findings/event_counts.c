#include "runtime/playtest/findings/event_counts.h"

#include <string.h>

bool us_census_create(us_census *census, const us_tiling *tiling, int groups, int most_runs,
                      us_pool *pool, us_error *error) {
    size_t slots = us_event_slots(tiling);
    *census = (us_census){.tiling = tiling,
                          .groups = groups,
                          .counts = US_NEW(pool, int, slots *groups, error),
                          .examples = US_NEW(pool, int, slots, error),
                          .seen_shares = US_NEW(pool, double, most_runs, error)};
    if (census->examples)
        memset(census->examples, -1, slots * sizeof(int));
    return census->counts && census->examples && census->seen_shares &&
           us_gaps_find(tiling, &census->gaps, error);
}

void us_census_add(us_census *census, const us_footprint *footprint, int group, bool finished) {
    const us_tiling *tiling = census->tiling;
    for (int slot = 0; slot < us_event_slots(tiling); slot++) {
        bool had = footprint->when[slot] < INFINITY, is_sight = slot < tiling->count;
        census->counts[(size_t)slot * census->groups + group] += had;
        if (census->examples[slot] < 0 && had != is_sight)
            census->examples[slot] = census->runs;
    }
    for (int gap = 0; finished && gap < census->gaps.count; gap++)
        census->finishers_through[gap] +=
            footprint->when[us_event_slot(tiling, US_EVENT_PASSED_GAP, gap)] < INFINITY;
    census->seen_shares[census->runs++] = footprint->seen_share;
}

int us_census_total(const us_census *census, us_event event, int place) {
    int total = 0;
    for (int group = 0; group < census->groups; group++)
        total += us_census_counts(census, event, place)[group];
    return total;
}

double us_census_seen(const us_census *census) {
    double sum = 0;
    for (int run = 0; run < census->runs; run++)
        sum += census->seen_shares[run];
    return sum / census->runs;
}

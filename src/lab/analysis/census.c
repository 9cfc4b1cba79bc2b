#include "lab/analysis/census.h"

#include <string.h>

bool us_census_create(us_census *census, const us_heat *tiles, int groups, int most_runs,
                      us_pool *pool, us_error *error) {
    size_t places = (size_t)US_EVENT_COUNT * tiles->columns * tiles->rows;
    *census = (us_census){.tile_count = tiles->columns * tiles->rows,
                          .groups = groups,
                          .counts = US_NEW(pool, int, places *groups, error),
                          .examples = US_NEW(pool, int, places, error),
                          .seen_shares = US_NEW(pool, double, most_runs, error)};
    if (census->examples)
        memset(census->examples, -1, places * sizeof(int));
    return census->counts && census->examples && census->seen_shares;
}

void us_census_add(us_census *census, const us_footprint *footprint, int group) {
    size_t place = 0;
    for (int event = 0; event < US_EVENT_COUNT; event++)
        for (int tile = 0; tile < census->tile_count; tile++, place++) {
            bool had = footprint->when[event][tile] < INFINITY;
            census->counts[place * census->groups + group] += had;
            if (census->examples[place] < 0 && had != (event == US_EVENT_SAW))
                census->examples[place] = census->runs;
        }
    census->seen_shares[census->runs++] = footprint->seen_share;
}

int us_census_total(const us_census *census, us_event event, int tile) {
    int total = 0;
    for (int group = 0; group < census->groups; group++)
        total += us_census_counts(census, event, tile)[group];
    return total;
}

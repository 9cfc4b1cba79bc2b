/* Footprints added up: for each event and tile, how many runs of each group had it there. */
#pragma once

#include "lab/analysis/footprint.h"

typedef struct us_census {
    int tile_count, groups;
    int *counts;   /* By event, tile and group. */
    int *examples; /* By event and tile: the first run to have it (for US_EVENT_SAW, to lack it), or
                      -1. */
    int runs;
    double *seen_shares; /* Of each run. */
} us_census;

bool us_census_create(us_census *census, const us_heat *tiles, int groups, int most_runs,
                      us_pool *pool, us_error *error);

void us_census_add(us_census *census, const us_footprint *footprint, int group);

/* A count for each group. */
static inline const int *us_census_counts(const us_census *census, us_event event, int tile) {
    return census->counts + ((size_t)event * census->tile_count + tile) * census->groups;
}

int us_census_total(const us_census *census, us_event event, int tile);

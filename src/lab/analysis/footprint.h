/* What one run did where: the events from which findings are made. */
#pragma once

#include "lab/analysis/heat.h"
#include "runtime/world/locks.h"
#include "runtime/world/view.h"
#include "understudy/explore.h"

typedef enum us_event {
    US_EVENT_SAW,
    US_EVENT_PASSED,
    US_EVENT_TURNED_BACK, /* Near here. */
    US_EVENT_LOST,        /* Near here, it had long been going over old ground. */
    US_EVENT_COUNT
} us_event;

/* Laid out in the tiles of a heat map. Starts as {0}, and can be traced into again and again. */
typedef struct us_footprint {
    float *when[US_EVENT_COUNT]; /* The first time, or INFINITY. */
    double seen_share;           /* Of the level's floor. */
    const us_heat *tiles;
    us_level met; /* With its doors as they stood. */
    us_cell *viewed;
    us_wedge *wedges;
    us_path dense;
    us_pool pool;
} us_footprint;

/* The radius, in cells, of a place on this level: what "near here" means. */
float us_place_radius(const us_level *level, const us_explore_rules *rules);

/* Makes it that of a run that did nothing. */
bool us_footprint_clear(us_footprint *footprint, const us_heat *tiles,
                        const us_explore_rules *rules, us_error *error);

/* Reads only the layout of `tiles`, so other threads may be adding to it. `found_at` is for each of
 * the level's targets. */
bool us_footprint_trace(us_footprint *footprint, const us_heat *tiles,
                        const us_explore_rules *rules, const us_path *path, const float *found_at,
                        us_error *error);

void us_footprint_free(us_footprint *footprint);

/* What one run did where: the events from which findings are made. */
#pragma once

#include "runtime/playtest/findings/chokepoint.h"
#include "runtime/world/sight/view.h"

typedef enum us_event {
    US_EVENT_SAW,
    US_EVENT_TURNED_BACK, /* Near here. */
    US_EVENT_LOST,        /* Near here, it had long been going over old ground. */
    US_EVENT_PASSED_GAP,  /* Its places are the gaps, where the others' are the tiles. */
    US_EVENT_COUNT
} us_event;

/* Each event at each of its places has a slot: first those on tiles, and then the gaps. */
static inline int us_event_slot(const us_tiling *tiling, us_event event, int place) {
    return (int)event * tiling->count + place;
}

static inline int us_event_slots(const us_tiling *tiling) {
    return us_event_slot(tiling, US_EVENT_PASSED_GAP, US_MOST_GAPS);
}

/* Starts as {0}, and can be traced into again and again. */
typedef struct us_run_events {
    float *when;       /* By slot: the first time, or INFINITY. */
    double seen_share; /* Of the floor that can be reached. */
    const us_tiling *tiling;
    us_level met;  /* With its doors as they stood. */
    uint8_t *seen; /* By cell: `run` if this run has seen it. */
    uint8_t run;
    us_cell *viewed;
    us_wedge *wedges;
    int *near;
    us_path dense;
    us_pool pool;
} us_run_events;

/* Makes it that of a run that did nothing. */
bool us_run_events_clear(us_run_events *events, const us_tiling *tiling, us_error *error);

/* `found_at` is for each of the level's targets. */
bool us_run_events_trace(us_run_events *events, const us_tiling *tiling, const us_gaps *gaps,
                         const us_path *path, const float *found_at, us_error *error);

void us_run_events_free(us_run_events *events);

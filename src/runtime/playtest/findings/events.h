/* What one run did where: the events from which findings are made. */
#pragma once

#include "runtime/playtest/findings/chokepoint.h"
#include "runtime/world/run.h"

typedef enum us_event {
    US_EVENT_SAW,
    US_EVENT_TURNED_BACK, /* Near here. */
    US_EVENT_OLD_GROUND,  /* Near here, it had long seen nothing new. */
    US_EVENT_THROUGH_GAP, /* Its places are the gaps, where the others' are the tiles. */
    US_EVENT_TRAPPED,     /* In the trap that is named by this place. */
    US_EVENT_DIED,
    US_EVENT_DIED_NEAR
} us_event;

/* On a flat level with keys alone, every move can be taken back or does no harm. */
static inline bool us_may_have_traps(const us_level *level) {
    return level->grid.floors || !us_logic_is_empty(&level->logic);
}

/* Each event at each of its places has a slot, in the order of the events. */
static inline int us_event_slot(const us_tiling *tiling, us_event event, int place) {
    return event > US_EVENT_THROUGH_GAP ? ((int)event - 1) * tiling->count + US_MOST_GAPS + place
                                        : (int)event * tiling->count + place;
}

/* There are none for the last events, if the level cannot have those. */
static inline int us_event_slots(const us_tiling *tiling) {
    return tiling->is_dangerous
               ? us_event_slot(tiling, US_EVENT_DIED_NEAR, tiling->count)
               : us_event_slot(tiling, US_EVENT_TRAPPED,
                               us_may_have_traps(tiling->level) ? tiling->count : 0);
}

/* Starts as {0}, and can be filled again and again. */
typedef struct us_run_events {
    const us_tiling *tiling;
    float *when; /* By slot: the first time, or INFINITY. */
    /* By slot: the seconds of the lulls in which the event came, for those that are a waste of
     * time. A lull lasts from one new sight to the next. */
    float *lulls;
    size_t capacity;
    double seen_share; /* Of the floor that can be reached. */
} us_run_events;

/* Makes them those of a run that did nothing. */
bool us_run_events_clear(us_run_events *events, const us_tiling *tiling, us_error *error);

void us_run_events_free(us_run_events *events);

enum { US_STATIONS_KEPT = 6 };

/* Notes the events of one match as it is played. */
typedef struct us_event_watcher {
    us_run_events *events;
    const us_gaps *gaps;
    us_sample last; /* The player, at the tick before. */
    int teleports;  /* How many it had made by then. */
    int deaths;

    uint64_t *seen; /* By block of floors. */
    int seen_count;
    int looked_at; /* The tick of the last view that was taken in, or -1. */
    us_sample looked_from;

    /* The walk is judged at stations, a place's radius apart. */
    us_sample stations[US_STATIONS_KEPT]; /* The latest first. */
    int station_count;
    bool reversed;               /* At the station before the latest. */
    float walked, walked_before; /* In cells: since the last station, and to it. */
    float stale;                 /* In cells: since anything was new. */
    int news;                    /* Cells first seen since the last station. */

    double lull_began;
    /* Each slot's event, once for each lull that it came in. Those from `ended` on are of this
     * lull. */
    struct us_waste {
        int slot;
        float from, to;
    } * wastes;
    size_t waste_count, waste_capacity, ended;
    uint8_t *is_in_lull; /* By slot. */
    bool failed;         /* For lack of memory. */

    int *near; /* Room for a list of tiles. */
    us_pool pool;
} us_event_watcher;

/* Clears the events. Free it even after a failure. */
bool us_event_watcher_create(us_event_watcher *watcher, us_run_events *events,
                             const us_tiling *tiling, const us_gaps *gaps, us_error *error);
void us_event_watcher_free(us_event_watcher *watcher);

struct us_explore_match;

/* A us_playthrough's `watch`. */
void us_event_watcher_tick(void *watcher, struct us_explore_match *match);

/* At the end of the run: fills in the events' `lulls`, with only the time before `until`. Fails if
 * memory ran out in watching. */
bool us_event_watcher_sum_lulls(us_event_watcher *watcher, float until, us_error *error);

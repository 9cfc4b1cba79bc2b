/* A trap is a place and a state that a run got to, and from which the level cannot be finished. */
#pragma once

#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/findings/events.h"
#include "runtime/playtest/proof/proof.h"

/* Notes each area and state of one match, as the proof knows them. */
typedef struct us_trap_watcher {
    const us_board *board; /* NULL if there is nothing to look for. */
    bool has_no_way;
    US_ARRAY(struct us_stage_of_run) stages;
    us_table states;
    uint16_t *state;
    us_budget budget;
    int work_count, finds; /* The match's, at the last stage. */
    double next_due;
    float trapped_at; /* In seconds, once a trap is noted; until then INFINITY. */
} us_trap_watcher;

/* Free it even after a failure. */
bool us_trap_watcher_create(us_trap_watcher *watcher, const us_prover *prover, us_error *error);
void us_trap_watcher_free(us_trap_watcher *watcher);

void us_trap_watcher_tick(us_trap_watcher *watcher, const struct us_explore_match *match);

/*
 * If an unfinished run ended in a trap, gives it that event at the time when it went in. What it
 * did in there says nothing of old ground or turning back, so those events are taken off. Fails
 * only for want of memory.
 */
bool us_note_trap(us_trap_watcher *watcher, us_run_events *events);

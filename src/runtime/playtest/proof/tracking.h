/*
 * Abstraction refinement (Clarke, Grumberg, Jha, Lu and Veith, 2000). A search **tracks** only some
 * variables, and hopes for the best of the others. What it finds is replayed with all of them, and
 * those that stood in its way are tracked from then on.
 */
#pragma once

#include "runtime/playtest/proof/referee.h"

/* Adds what the tracked variables depend on, so that a move has one outcome for them. Returns how
 * many are tracked. */
int us_track_causes(const us_puzzle *puzzle, bool *tracked);

typedef struct us_audit {
    us_referee referee;
    const us_graph *graph;
    int node;
    bool *blamed; /* The variables of the locks that would have barred a move. */
} us_audit;

bool us_audit_start(us_audit *audit, const us_puzzle *puzzle, us_pool *pool, us_error *error);

void us_audit_begin(us_audit *audit, const us_graph *graph, us_stance stance);

/* Makes the move whether it can be made or not. */
void us_audit_move(us_audit *audit, const us_move *move);

bool us_audit_is_finished(us_audit *audit);

/* Whether every move so far could be made. */
bool us_audit_is_true(const us_audit *audit);

/* Tracks what was blamed, and its causes. Returns whether any of that is new. */
bool us_audit_refine(const us_audit *audit, bool *tracked);

/*
 * Whether a level can be finished from a node and a state. It finds no way, and so can be greedy.
 *
 * A player's **home** is all that can be gone to and come back from with no harm done. All that
 * helps is taken there at once, so the search branches only on harm, and on leaving home.
 */
#pragma once

#include "runtime/playtest/proof/prospect.h"

typedef struct us_solver us_solver;

/* The graph must be a coarse one. `death_wins` is for a level that is known to be completable, so
 * that a death which resets it is as good as finishing. NULL if memory runs out. */
us_solver *us_solver_create(const us_graph *graph, us_stance stance, bool death_wins,
                            us_budget *budget);
void us_solver_free(us_solver *solver);

/* It spends no more than about `most` steps. What it learns is kept for later calls. */
us_proof_answer us_solve(us_solver *solver, int node, const uint16_t *values, int64_t most);

/* The same from the start of a run. */
us_proof_answer us_solve_level(us_solver *solver);

/* In place of solving: flags the nodes that a run can get to, if it never ended. Returns false if
 * it was cut short, and then flags some more than those. */
bool us_solver_roam(us_solver *solver, bool *reached);

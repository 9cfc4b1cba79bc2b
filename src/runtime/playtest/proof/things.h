/* The proof's lists of things. Both fail only for want of memory. */
#pragma once

#include "runtime/playtest/proof/board.h"
#include "runtime/playtest/proof/referee.h"

/* Whether the level can be finished, perhaps without some rules. All its searches share the budget.
 */
us_proof_answer us_decide(const us_board *board, us_rule_range skipped, us_budget *budget);

/* Fills in what cannot be reached and, given the moves of a way that finishes, what can be skipped.
 */
bool us_list_things(us_prover *prover, const us_moves *way, us_pool *pool, us_error *error);

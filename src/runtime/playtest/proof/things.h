/* The proof's lists of things. All fail only for want of memory. */
#pragma once

#include "runtime/playtest/proof/board.h"
#include "runtime/playtest/proof/referee.h"

/* Whether the level can be finished, perhaps without some rules. All its searches share the budget.
 */
us_proof_answer us_decide(const us_board *board, us_rule_range skipped, us_budget *budget);

/* Lists the rules that work on a way, each once and in their order. `rules` has room for all. */
bool us_list_fired(const us_board *board, const us_moves *way, int *rules, int *count,
                   us_error *error);

/* Fills in what cannot be reached and, given those rules of a way that finishes, what can be
 * skipped. */
bool us_list_things(us_prover *prover, const int *used, int used_count, us_pool *pool,
                    us_error *error);

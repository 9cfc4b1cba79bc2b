/* Proving what can be proved of a level. docs/check.md says what is claimed, and how it is found.
 */
#pragma once

#include "runtime/playtest/proof/board.h"

/*
 * The rules are as us_explore_can_start() gives them. They, the level and the pool must outlive the
 * result. `effort` multiplies each budget, and is 1 unless a user asks. It fails only for want of
 * memory.
 */
bool us_prove(us_prover *prover, const us_level *level, const us_explore_rules *rules,
              double effort, us_pool *pool, us_error *error);

/* A model's states, drawn on its level. */
#pragma once

#include "lab/levels/maps/level_map.h"
#include "lab/paths/hmm/chain.h"

/* A figure with its legend. The first four dimensions are x, y, and the cosine and sine of the way.
 */
void us_state_map(us_text *out, us_map map, const us_hmm *model, const us_chain *chain,
                  const bool *final);

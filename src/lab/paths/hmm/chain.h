/* A model's states as a chain to walk (Zini, 4.4.2, steps 9 and 10). */
#pragma once

#include "lab/paths/hmm/model.h"

typedef struct us_chain {
    int states;
    double
        *moves; /* The transitions without those from a state to itself, unless it has no other. */
    double
        *stable; /* The share of a very long walk that each state gets, from the model's start. */
    bool absorbing[US_MOST_STATES];
} us_chain;

bool us_chain_of(us_chain *chain, const us_hmm *model, us_pool *pool, us_error *error);

/* New paths from a model: a walk over its states, with memory, joined by Theta* (Zini, 5.10.2). */
#pragma once

#include "lab/dataset/dataset.h"
#include "lab/paths/hmm/chain.h"
#include "runtime/base/random.h"

/* A move that is made loses `decrease` of its chance, and gets `increase` of that back at each
 * later step. */
typedef struct us_memory_rates {
    double decrease, increase;
    double notice; /* The chance of taking in a target on coming to its state: people pass them
                      unseen. */
} us_memory_rates;

typedef struct us_hmm_walker us_hmm_walker;

/* The level must be playable, and have its skeleton. `final` marks states in which runs finished.
 */
us_hmm_walker *us_hmm_walker_create(const us_hmm *model, const us_chain *chain, const bool *final,
                                    const us_level_entry *level, const us_work *work, us_pool *pool,
                                    us_error *error);

/* The rates under which walks find every target most often, and are most nearly `length` cells
 * long. */
bool us_hmm_walker_tune(us_hmm_walker *walker, double length, uint64_t seed, us_memory_rates *rates,
                        us_error *error);

/*
 * Replaces `path` with one from the start that touches every target, and then an exit, and no wall.
 * Sets `helped` if no walk got to them all, so that the last were walked to directly.
 */
bool us_hmm_walker_sample(us_hmm_walker *walker, us_memory_rates rates, double speed,
                          us_random *random, us_path *path, bool *helped, us_error *error);

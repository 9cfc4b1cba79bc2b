/* A level as one player meets it: each door is a wall while its lock is shut. */
#pragma once

#include "runtime/world/level.h"

/* Has a bit for each lock of a key. */
typedef uint64_t us_keyring;

/*
 * Fills `met` with the level as it is at first. It shares all but the walls with `level`, and those
 * too if there are no doors. Its memory comes from `pool`, so it is never given to us_level_free().
 */
bool us_locks_create(us_level *met, const us_level *level, us_pool *pool, us_error *error);

/* Brings the doors up to date with `grid.shut`. Neither this nor the next allocates. */
void us_locks_apply(us_level *met);

/* For a caller that follows keys alone: opens their locks and all the level's own, and no others.
 */
void us_locks_set(us_level *met, us_keyring keys);

/* The bit of the lock that a target opens; none unless it is a key. */
static inline us_keyring us_keyring_of(const us_target *target) {
    return (us_keyring)(target->kind == US_FIND_KEY) << target->lock;
}

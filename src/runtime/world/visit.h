/*
 * One player's visit to a level: the body, the doors as they stand, and what has been found. These
 * are the rules of keys and exits for every game on a level. Each game says when a thing is
 * touched.
 */
#pragma once

#include "runtime/world/logic/workings.h"

typedef struct us_visit {
    const us_level *source;
    us_level level; /* With its doors as they stand. */
    us_terrain terrain;
    us_workings workings;

    int32_t *found_at; /* For each of the level's targets: the tick, or -1. */
    int found[US_FIND_KINDS];
    us_keyring keyring;
    int32_t keys[US_KEY_LOCKS]; /* The same locks, in the order of their finding. */
    int key_count;
} us_visit;

/* With the body at the start, which the level must have. The visit must stay where it is. */
bool us_visit_start(us_visit *visit, const us_level *level, float radius, float speed,
                    us_pool *pool, us_error *error);

bool us_visit_copy(us_visit *visit, const us_visit *original, us_pool *pool, us_error *error);

/* Takes back all that has been found and worked. The body stays where it is. */
void us_visit_reset(us_visit *visit);

static inline int us_visit_targets_left(const us_visit *visit) {
    return visit->level.of_kind[US_FIND_TARGET] - visit->found[US_FIND_TARGET];
}

/* Whether it is a key that cannot be carried beside one that is in hand. */
static inline bool us_visit_has_its_like(const us_visit *visit, const us_target *target) {
    return visit->level.logic.one_key_each && target->kind == US_FIND_KEY &&
           visit->workings.counters[target->lock] > 0;
}

/*
 * An exit can be used once every target is found, and only one. Exits come after targets in the
 * level's list, so the last target and an exit can share a tick.
 */
static inline bool us_visit_may_take(const us_visit *visit, int target) {
    return visit->found_at[target] < 0 &&
           (visit->level.targets[target].kind != US_FIND_EXIT ||
            us_visit_targets_left(visit) + visit->found[US_FIND_EXIT] == 0);
}

/* A key opens its doors at once. */
void us_visit_take(us_visit *visit, int target, int tick);

/* After each move of the body: works the mechanisms that it has come to, as us_workings_step(). */
static inline void us_visit_work(us_visit *visit, bool use, bool flew) {
    if (!us_logic_is_empty(&visit->level.logic))
        us_workings_step(&visit->workings, &visit->level, &visit->terrain, use, flew);
}

/* Whether every target is found, and an exit if there is any. */
static inline bool us_visit_is_over(const us_visit *visit) {
    return us_visit_targets_left(visit) == 0 &&
           (visit->found[US_FIND_EXIT] > 0 || visit->level.of_kind[US_FIND_EXIT] == 0);
}

/* Only what leads to the finish counts, so a finished run beats any other. */
static inline int us_visit_score(const us_visit *visit) {
    return visit->found[US_FIND_TARGET] + visit->found[US_FIND_EXIT];
}

/* Of every kind. */
static inline int us_visit_finds(const us_visit *visit) {
    return us_visit_score(visit) + visit->found[US_FIND_KEY] + visit->found[US_FIND_PICKUP];
}

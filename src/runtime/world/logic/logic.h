/* A level's logic, apart from any place: checking it, copying it, and what it does to counters. */
#pragma once

#include "runtime/base/memory.h"
#include "understudy/logic.h"

enum { US_MOST_COUNTERS = 10000, US_MOST_OWN_LOCKS = 60000, US_MOST_MECHANISMS = 60000 };
enum { US_FULL_COUNTER = 255, US_MECHANISM_KINDS = US_LIFT + 1 };

/* By kind: "switch", "plate" and so on. */
extern const char *const us_mechanism_kinds[US_MECHANISM_KINDS];

/* These two are with those of keys. */
static inline int us_counter_count(const us_logic *logic) {
    return US_KEY_LOCKS + logic->counter_count;
}

static inline int us_lock_count(const us_logic *logic) {
    return US_KEY_LOCKS + logic->lock_count;
}

static inline int us_counter_start(const us_logic *logic, int counter) {
    return counter < US_KEY_LOCKS ? 0 : logic->counters[counter - US_KEY_LOCKS].start;
}

static inline int us_lock_opens(const us_logic *logic, int lock) {
    return lock < US_KEY_LOCKS ? US_OPENS_AT_ONCE : logic->locks[lock - US_KEY_LOCKS].opens;
}

/* Whether it is a way from floor to floor, or bars one, and so takes a level with links. */
static inline bool us_mechanism_is_of_links(const us_mechanism *mechanism) {
    return mechanism->kind >= US_TELEPORTER;
}

/* A hazard of this strength or more kills at once, so its floors cannot be crossed. */
enum { US_DEADLY = 1000 };

static inline bool us_logic_is_empty(const us_logic *logic) {
    return logic->counter_count + logic->lock_count + logic->mechanism_count == 0;
}

bool us_logic_check(const us_logic *logic, us_error *error);

/* Of one that has been checked. */
bool us_logic_copy(us_logic *copy, const us_logic *logic, us_pool *pool, us_error *error);

/* Whether a lock's conditions can hold while each counter is anywhere from `least` to `most`. */
bool us_lock_may_hold(const us_logic *logic, int lock, const uint8_t *least, const uint8_t *most);

static inline bool us_lock_holds(const us_logic *logic, int lock, const uint8_t *counters) {
    return us_lock_may_hold(logic, lock, counters, counters);
}

/* The counter of a key that a lock asks for, which a player can tell from its door; or -1. */
int us_lock_key(const us_logic *logic, int lock);

/* What a counter becomes. */
uint8_t us_effect_on(const us_effect *effect, uint8_t counter);

/* For a message: "the switch \"Lever\"". */
typedef struct us_mechanism_words {
    char text[100];
} us_mechanism_words;

us_mechanism_words us_mechanism_words_of(const us_mechanism *mechanism);

/* For a switch that is only a door's keyhole, the lock of the key that it uses up; else -1. */
int us_key_spent_by(const us_mechanism *mechanism);

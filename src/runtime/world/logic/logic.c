#include "runtime/world/logic/logic.h"

#include "runtime/base/maths.h"

#include <stdio.h>
#include <string.h>

const char *const us_mechanism_kinds[] = {"switch",     "plate",   "enemy",  "hazard",
                                          "checkpoint", "secret",  "region", "teleporter",
                                          "jump pad",   "barrier", "lift"};

enum { MOST_IN_A_LIST = 10000 };
static const double farthest = 1e9;

int us_key_spent_by(const us_mechanism *m) {
    for (int i = 0; m->kind <= US_PLATE && i < m->effect_count; i++)
        if (m->effects[i].counter < US_KEY_LOCKS && m->effects[i].value < 0)
            return m->effects[i].counter;
    return -1;
}

us_mechanism_words us_mechanism_words_of(const us_mechanism *m) {
    us_mechanism_words words;
    snprintf(words.text, sizeof words.text, m->name ? "the %s \"%.60s\"" : "a %s%s",
             m->kind == US_SWITCH && us_key_spent_by(m) >= 0 ? "door" : us_mechanism_kinds[m->kind],
             m->name ? m->name : "");
    return words;
}

static bool is_within(double value, double least, double most) {
    return value >= least && value <= most;
}

static bool check_list(const void *items, int count, int most, const char *noun, us_error *error) {
    if (count > most)
        return US_FAIL(error, "there are %d %s, and the limit is %d; remove some", count, noun,
                       most);
    return (count >= 0 && (items || count == 0)) || US_FAIL(error, "the %s are missing", noun);
}

static bool check_counter(const us_logic *logic, int counter, us_error *error) {
    return is_within(counter, 0, us_counter_count(logic) - 1) ||
           US_FAIL(error, "there is no counter %d", counter);
}

static bool check_lock(const us_logic *logic, const us_lock *lock, us_error *error) {
    if (!is_within(lock->opens, US_OPENS_AT_ONCE, US_OPENS_IF_TRIED))
        return US_FAIL(error, "it opens in no known way");
    bool ok =
        check_list(lock->conditions, lock->condition_count, MOST_IN_A_LIST, "conditions", error);
    for (int i = 0; ok && i < lock->condition_count; i++) {
        us_condition c = lock->conditions[i];
        ok = check_counter(logic, c.counter, error) &&
             ((is_within(c.least, 0, c.most) && c.most <= US_FULL_COUNTER) ||
              US_FAIL(error, "a condition's range must lie from 0 to %d", US_FULL_COUNTER));
    }
    return ok;
}

static bool check_effect(const us_logic *logic, us_effect e, us_error *error) {
    return check_counter(logic, e.counter, error) &&
           ((is_within(e.how, US_SET, US_TOGGLE) && is_within(e.seconds, 0, farthest) &&
             is_within(e.value, e.how == US_ADD ? -US_FULL_COUNTER : 0, US_FULL_COUNTER)) ||
            US_FAIL(error, "an effect's kind, value or seconds are out of range"));
}

static bool check_mechanism(const us_logic *logic, const us_mechanism *m, us_error *error) {
    if (!is_within(m->kind, 0, US_MECHANISM_KINDS - 1))
        return US_FAIL(error, "it is of no known kind");
    for (int axis = 0; axis < 3; axis++)
        if (!is_within(m->low[axis], -farthest, m->high[axis]) || m->high[axis] > farthest ||
            !is_within(m->to[axis], -farthest, farthest))
            return US_FAIL(error, "its box must go from low to high, within a billion of 0");
    if (m->lock != 0 && !is_within(m->lock, US_KEY_LOCKS, us_lock_count(logic) - 1))
        return US_FAIL(error, "its lock must be 0, or one of the level's own");
    if (!is_within(m->range, 0, farthest) || !is_within(m->strength, 0, farthest) ||
        !is_within(m->seconds, 0, farthest) || !is_within(m->no_entry | m->no_exit, 0, 15))
        return US_FAIL(error, "its range, strength, seconds or sides are out of range");
    bool ok = check_list(m->effects, m->effect_count, MOST_IN_A_LIST, "effects", error) &&
              (m->effect_count == 0 || m->kind <= US_ENEMY ||
               US_FAIL(error, "only a switch, a plate or an enemy has effects"));
    for (int i = 0; ok && i < m->effect_count; i++)
        ok = check_effect(logic, m->effects[i], error);
    return ok;
}

bool us_logic_check(const us_logic *l, us_error *error) {
    bool ok =
        check_list(l->counters, l->counter_count, US_MOST_COUNTERS, "counters", error) &&
        check_list(l->locks, l->lock_count, US_MOST_OWN_LOCKS, "locks", error) &&
        check_list(l->mechanisms, l->mechanism_count, US_MOST_MECHANISMS, "mechanisms", error);
    for (int i = 0; ok && i < l->counter_count; i++)
        ok =
            is_within(l->counters[i].start, 0, US_FULL_COUNTER) ||
            US_FAIL(error, "counter %d must start from 0 to %d", US_KEY_LOCKS + i, US_FULL_COUNTER);
    for (int i = 0; ok && i < l->lock_count; i++)
        ok = check_lock(l, &l->locks[i], error) || US_FAIL_AT(error, "lock %d", US_KEY_LOCKS + i);
    for (int i = 0; ok && i < l->mechanism_count; i++)
        ok = check_mechanism(l, &l->mechanisms[i], error) || US_FAIL_AT(error, "mechanism %d", i);
    return ok;
}

static bool own_name(const char **name, us_pool *pool, us_error *error) {
    return !*name || (*name = us_pool_string(pool, *name, strlen(*name), error));
}

bool us_logic_copy(us_logic *copy, const us_logic *l, us_pool *pool, us_error *error) {
    us_counter *counters =
        us_pool_copy(pool, l->counters, l->counter_count, sizeof *counters, error);
    us_lock *locks = us_pool_copy(pool, l->locks, l->lock_count, sizeof *locks, error);
    us_mechanism *all = us_pool_copy(pool, l->mechanisms, l->mechanism_count, sizeof *all, error);
    *copy = (us_logic){counters, l->counter_count,   locks,           l->lock_count,
                       all,      l->mechanism_count, l->death_resets, l->one_key_each};
    if (!counters || !locks || !all)
        return false;
    bool ok = true;
    for (int i = 0; ok && i < copy->counter_count; i++)
        ok = own_name(&counters[i].name, pool, error);
    for (us_lock *k = locks; ok && k < locks + copy->lock_count; k++)
        ok = own_name(&k->name, pool, error) &&
             (k->conditions = us_pool_copy(pool, k->conditions, k->condition_count,
                                           sizeof(us_condition), error));
    for (us_mechanism *m = all; ok && m < all + copy->mechanism_count; m++)
        ok = own_name(&m->name, pool, error) &&
             (m->effects =
                  us_pool_copy(pool, m->effects, m->effect_count, sizeof(us_effect), error));
    return ok;
}

bool us_lock_may_hold(const us_logic *logic, int lock, const uint8_t *least, const uint8_t *most) {
    if (lock < US_KEY_LOCKS)
        return most[lock] > 0;
    const us_lock *own = &logic->locks[lock - US_KEY_LOCKS];
    bool all = true;
    for (int i = 0; i < own->condition_count; i++) {
        us_condition c = own->conditions[i];
        if (c.otherwise && i > 0 && all)
            return true;
        all = (all || c.otherwise) && most[c.counter] >= c.least && least[c.counter] <= c.most;
    }
    return all;
}

int us_lock_key(const us_logic *logic, int lock) {
    if (lock < US_KEY_LOCKS)
        return lock;
    const us_lock *own = &logic->locks[lock - US_KEY_LOCKS];
    for (int i = 0; i < own->condition_count; i++)
        if (own->conditions[i].counter < US_KEY_LOCKS && own->conditions[i].least > 0)
            return own->conditions[i].counter;
    return -1;
}

uint8_t us_effect_on(const us_effect *e, uint8_t counter) {
    int value = e->how == US_SET ? e->value : e->how == US_ADD ? counter + e->value : counter == 0;
    return (uint8_t)US_CLAMP(value, 0, US_FULL_COUNTER);
}

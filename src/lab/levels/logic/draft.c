#include "lab/levels/logic/draft.h"

#include <string.h>

/* The list with room for one more, which it has unless its count is 0 or a power of two. */
static void *with_room(void *items, int count, size_t size, int most, const char *noun,
                       us_pool *pool, us_error *error) {
    if (count == most) {
        us_error_set(error, "there are more than %d %s; remove some", most, noun);
        return NULL;
    }
    if (count & (count - 1))
        return items;
    void *larger = us_pool_alloc(pool, count ? 2 * (size_t)count : 1, size, error);
    return larger && count ? memcpy(larger, items, count * size) : larger;
}

/* An empty name is none. */
static bool keep_name(const char **name, us_pool *pool, us_error *error) {
    *name = *name && **name ? *name : NULL;
    return !*name || (*name = us_pool_string(pool, *name, strlen(*name), error));
}

int us_logic_add_counter(us_logic_draft *d, us_counter counter, us_pool *pool, us_error *error) {
    us_counter *all = with_room(d->counters, d->built.counter_count, sizeof counter,
                                US_MOST_COUNTERS, "counters", pool, error);
    if (!all || !keep_name(&counter.name, pool, error))
        return -1;
    d->built.counters = d->counters = all;
    all[d->built.counter_count++] = counter;
    return us_counter_count(&d->built) - 1;
}

int us_logic_add_lock(us_logic_draft *d, us_lock lock, us_pool *pool, us_error *error) {
    us_lock *all = with_room(d->locks, d->built.lock_count, sizeof lock, US_MOST_OWN_LOCKS, "locks",
                             pool, error);
    if (!all || !keep_name(&lock.name, pool, error) ||
        !(lock.conditions = us_pool_copy(pool, lock.conditions, lock.condition_count,
                                         sizeof(us_condition), error)))
        return -1;
    d->built.locks = d->locks = all;
    all[d->built.lock_count++] = lock;
    return us_lock_count(&d->built) - 1;
}

int us_logic_add_mechanism(us_logic_draft *d, us_mechanism m, us_pool *pool, us_error *error) {
    us_mechanism *all = with_room(d->mechanisms, d->built.mechanism_count, sizeof m,
                                  US_MOST_MECHANISMS, "mechanisms", pool, error);
    if (!all || !keep_name(&m.name, pool, error) ||
        !(m.effects = us_pool_copy(pool, m.effects, m.effect_count, sizeof(us_effect), error)))
        return -1;
    d->built.mechanisms = d->mechanisms = all;
    all[d->built.mechanism_count] = m;
    return d->built.mechanism_count++;
}

#include "runtime/world/logic/saved.h"

#include "runtime/base/maths.h"

#include <string.h>

/* Those of a mechanism, but for its name and its effects: ten figures and three points. */
enum { MECHANISM_NUMBERS = 10 + 3 * 9, LARGEST = 1000000 };

#define PUT(out, ...) put(out, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

static double *put(double *out, const double *numbers, size_t bytes) {
    return (double *)memcpy(out, numbers, bytes) + bytes / sizeof *out;
}

size_t us_logic_numbers(const us_logic *l) {
    size_t count = 5;
    for (int i = 0; i < l->counter_count; i++)
        count += us_name_numbers(l->counters[i].name) + 1;
    for (int i = 0; i < l->lock_count; i++)
        count += us_name_numbers(l->locks[i].name) + 2 + 4 * (size_t)l->locks[i].condition_count;
    for (int i = 0; i < l->mechanism_count; i++)
        count += us_name_numbers(l->mechanisms[i].name) + MECHANISM_NUMBERS +
                 4 * (size_t)l->mechanisms[i].effect_count;
    return count;
}

double *us_put_logic(double *out, const us_logic *l) {
    out = PUT(out, l->death_resets, l->one_key_each, l->counter_count, l->lock_count,
              l->mechanism_count);
    for (const us_counter *c = l->counters; c < l->counters + l->counter_count; c++)
        out = PUT(us_put_name(out, c->name), c->start);
    for (const us_lock *k = l->locks; k < l->locks + l->lock_count; k++) {
        out = PUT(us_put_name(out, k->name), k->opens, k->condition_count);
        for (const us_condition *c = k->conditions; c < k->conditions + k->condition_count; c++)
            out = PUT(out, c->counter, c->least, c->most, c->otherwise);
    }
    for (const us_mechanism *m = l->mechanisms; m < l->mechanisms + l->mechanism_count; m++) {
        out = us_put_point(us_put_point(us_put_point(us_put_name(out, m->name), m->low), m->high),
                           m->to);
        out = PUT(out, m->kind, m->lock, m->once, m->hidden, m->no_entry, m->no_exit, m->range,
                  m->strength, m->seconds, m->effect_count);
        for (const us_effect *e = m->effects; e < m->effects + m->effect_count; e++)
            out = PUT(out, e->counter, e->how, e->value, e->seconds);
    }
    return out;
}

static int whole(us_saved_reader *r) {
    return us_saved_whole(r, -LARGEST, LARGEST);
}

static float real(us_saved_reader *r) {
    return (float)us_saved_real(r, US_FARTHEST_SAVED);
}

/* No list can be longer than the numbers left. */
static int count(us_saved_reader *r) {
    return r->failed ? 0 : us_saved_whole(r, 0, (int)US_MIN(r->count - r->next, LARGEST));
}

static bool take_lock(us_saved_reader *r, us_lock *lock, us_pool *pool, us_error *error) {
    bool named = us_take_name(r, &lock->name, pool, error);
    lock->opens = whole(r);
    lock->condition_count = count(r);
    us_condition *all = US_NEW(pool, us_condition, lock->condition_count, error);
    for (int i = 0; all && i < lock->condition_count; i++) {
        all[i].counter = whole(r);
        all[i].least = whole(r);
        all[i].most = whole(r);
        all[i].otherwise = whole(r);
    }
    return (lock->conditions = all) && named;
}

static bool take_mechanism(us_saved_reader *r, us_mechanism *m, us_pool *pool, us_error *error) {
    bool named = us_take_name(r, &m->name, pool, error);
    us_take_point(r, m->low);
    us_take_point(r, m->high);
    us_take_point(r, m->to);
    m->kind = whole(r);
    m->lock = whole(r);
    m->once = whole(r);
    m->hidden = whole(r);
    m->no_entry = whole(r);
    m->no_exit = whole(r);
    m->range = real(r);
    m->strength = real(r);
    m->seconds = real(r);
    m->effect_count = count(r);
    us_effect *all = US_NEW(pool, us_effect, m->effect_count, error);
    for (int i = 0; all && i < m->effect_count; i++) {
        all[i].counter = whole(r);
        all[i].how = whole(r);
        all[i].value = whole(r);
        all[i].seconds = real(r);
    }
    return (m->effects = all) && named;
}

bool us_take_logic(us_saved_reader *r, us_logic *l, us_pool *pool, us_error *error) {
    l->death_resets = whole(r);
    l->one_key_each = whole(r);
    l->counter_count = count(r);
    l->lock_count = count(r);
    l->mechanism_count = count(r);
    us_counter *counters = US_NEW(pool, us_counter, l->counter_count, error);
    us_lock *locks = US_NEW(pool, us_lock, l->lock_count, error);
    us_mechanism *mechanisms = US_NEW(pool, us_mechanism, l->mechanism_count, error);
    bool ok = (l->counters = counters) && (l->locks = locks) && (l->mechanisms = mechanisms);
    for (int i = 0; ok && i < l->counter_count; i++) {
        ok = us_take_name(r, &counters[i].name, pool, error);
        counters[i].start = whole(r);
    }
    for (int i = 0; ok && i < l->lock_count; i++)
        ok = take_lock(r, &locks[i], pool, error);
    for (int i = 0; ok && i < l->mechanism_count; i++)
        ok = take_mechanism(r, &mechanisms[i], pool, error);
    return ok;
}

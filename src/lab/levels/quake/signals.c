/*
 * From names that entities fire at each other to counters, locks and effects. Each chain of relays
 * is followed here, once, so the logic has only its ends. An entity gets a counter only when a lock
 * asks for it. What a trigger_counter fires needs none: the locks test its count.
 */
#include "lab/levels/quake/reading.h"

#include <stdlib.h>

enum { MOST_CONDITIONS = 256, MOST_EFFECTS = 1000, LONGEST_CHAIN = 64 };

typedef struct firing {
    us_quake_reading *reading;
    us_actor *counter; /* The trigger_counter that it starts from; or else: */
    us_source source;
    us_effect *effects;
    bool failed;
} firing;

/* How a signal has come to an entity. */
typedef struct path {
    int length;
    float delay;
    bool once; /* Through something that passes on only the first. */
} path;

typedef struct conditions {
    us_condition of[MOST_CONDITIONS];
    int count;
    bool failed;
} conditions;

static int needed_by(const us_actor *counter) {
    return (int)US_CLAMP(us_actor_number(counter, "count", 2), 1, US_FULL_COUNTER);
}

static bool works_once(const us_actor *a) {
    return a->part == US_AS_COUNTER || us_actor_number(a, "wait", 0) < 0 ||
           (a->part == US_AS_TRIGGER && !us_actor_is(a, "trigger_multiple"));
}

static void note_cause(firing *f, us_actor *a, us_signal signal) {
    if (a->causes[signal] && a->causes[signal]->counter == f->counter)
        return;
    us_cause cause = {f->counter, a->causes[signal]};
    const us_cause *kept =
        us_pool_copy(f->reading->draft->pool, &cause, 1, sizeof cause, f->reading->error);
    f->failed |= !kept;
    a->causes[signal] = kept;
}

static void signal_to(firing *f, us_actor *a, us_signal signal, path by) {
    us_mechanism *m = &f->source.mechanism;
    if (f->counter) {
        note_cause(f, a, signal);
        return;
    }
    if (!a->counters[signal])
        return;
    if (m->effect_count == MOST_EFFECTS) {
        f->failed = !US_FAIL(f->reading->error, "it fires over %d entities, which is the limit",
                             MOST_EFFECTS);
        return;
    }
    f->effects[m->effect_count++] = (us_effect){a->counters[signal],
                                                signal == US_USE_COUNT    ? US_ADD
                                                : signal == US_IS_TOGGLED ? US_TOGGLE
                                                                          : US_SET,
                                                1, signal == US_IS_AWAY ? by.delay + a->away : 0};
    m->once |= by.once && signal != US_WAS_USED && signal != US_WAS_KILLED;
}

static void use(firing *f, us_actor *a, path by);

static void fire_targets(firing *f, const us_actor *a, path by) {
    if (++by.length > LONGEST_CHAIN) {
        us_quake_unknown(f->reading, a,
                         "ends too long a chain of relays, and what it fires is left out");
        return;
    }
    by.delay += (float)fmax(us_actor_number(a, "delay", 0), 0);
    for (us_actor *t = a->kills; t && !f->failed; t = t->namesake) {
        f->failed = !us_draft_spend(f->reading->draft, 1, f->reading->error);
        signal_to(f, t, US_WAS_KILLED, by);
    }
    for (us_actor *t = a->targets; t && !f->failed; t = t->namesake)
        use(f, t, by);
    if (a->victim)
        fire_targets(f, a->victim, by);
}

static bool start_firing(firing *f) {
    f->source.mechanism.effect_count = 0;
    return (f->effects = us_alloc(MOST_EFFECTS + 1, sizeof *f->effects, f->reading->error)) != NULL;
}

/* What it will take to find the floors that it works on. */
static double cost_of(const us_quake_reading *r, const us_mechanism *m) {
    double cells =
        (m->high[0] - m->low[0] + 2 * m->range) * (m->high[1] - m->low[1] + 2 * m->range) / 256;
    return fmin(cells, 1e6) * (m->range > 0 ? 20 : 2) +
           (m->kind == US_SWITCH ? 12.0 * (double)r->brush_count : 0);
}

/* A switch or a plate that does nothing is left out. */
static bool finish_firing(firing *f) {
    us_quake_reading *r = f->reading;
    us_mechanism m = f->source.mechanism;
    if (f->source.key >= 0)
        f->effects[m.effect_count++] = (us_effect){f->source.key, US_ADD, -1, 0};
    m.effects = f->effects;
    bool ok =
        !f->failed && m.lock >= 0 &&
        ((m.effect_count == 0 && (m.kind <= US_PLATE || (m.kind == US_ENEMY && m.strength == 0))) ||
         (us_draft_spend(r->draft, cost_of(r, &m), r->error) &&
          us_logic_add_mechanism(&r->draft->logic, m, r->draft->pool, r->error) >= 0));
    free(f->effects);
    return ok;
}

/* What goes through a relay that can be removed is a mechanism of its own, with a lock. */
static void pass_on(firing *f, us_actor *a, path by) {
    by.once |= works_once(a);
    if (!a->is_doomed || !(a->targets || a->kills)) {
        fire_targets(f, a, by);
    } else if (f->counter) {
        us_quake_unknown(
            f->reading, a,
            "can be removed before a count is reached, and what it fires then is left out");
    } else {
        firing branch = {f->reading, .source = {f->source.mechanism, a, -1}};
        branch.source.mechanism.strength = 0;
        branch.source.mechanism.lock =
            us_quake_while_there(f->reading, a, f->source.mechanism.lock);
        if (!start_firing(&branch)) {
            f->failed = true;
            return;
        }
        fire_targets(&branch, a, by);
        f->failed |= !finish_firing(&branch);
    }
}

/* A relay passes on each signal, unless it comes round to itself, and a counter counts each. */
static void use(firing *f, us_actor *a, path by) {
    f->failed |= !us_draft_spend(f->reading->draft, 10, f->reading->error);
    a = a->leader;
    if (a->visit == f->reading->visit) {
        if (a->part == US_AS_COUNTER && a != f->counter)
            signal_to(f, a, US_USE_COUNT, by);
        if (a->counters[US_IS_TOGGLED] && by.delay != a->used_after)
            us_quake_unknown(f->reading, a,
                             "is toggled twice by one press, and the second is left out");
        return;
    }
    a->visit = f->reading->visit;
    a->used_after = by.delay;
    for (int signal = 0; signal < US_WAS_KILLED; signal++)
        signal_to(f, a, (us_signal)signal, by);
    bool passes = a->part >= US_AS_DOOR && a->part <= US_AS_COUNTER &&
                  (a->part != US_AS_COUNTER || needed_by(a) == 1);
    for (us_actor *part = a; passes && part && !f->failed; part = part->partner)
        pass_on(f, part, by);
    a->visit = a->part == US_AS_RELAY ? 0 : a->visit;
}

static int counter_of(us_quake_reading *r, us_actor *a, us_signal signal) {
    if (!a->counters[signal]) {
        const char *name = us_map_text(a->entity, "targetname");
        us_counter counter = {us_is_utf8(us_span_of(name)) ? name : NULL, 0};
        a->counters[signal] =
            us_logic_add_counter(&r->draft->logic, counter, r->draft->pool, r->error);
    }
    return a->counters[signal];
}

static void add_condition(us_quake_reading *r, conditions *all, us_condition c) {
    all->failed |= c.counter < 0 || !(all->count < MOST_CONDITIONS ||
                                      US_FAIL(r->error, "too many trigger_counters lead to it"));
    if (!all->failed)
        all->of[all->count++] = c;
}

static void add_test(us_quake_reading *r, conditions *all, int counter, int least, bool holds) {
    add_condition(r, all,
                  (us_condition){counter, holds ? least : 0, holds ? US_FULL_COUNTER : least - 1,
                                 holds && all->count > 0});
}

/* Alternatives, of which one must hold; or else conditions that all must. */
static void add_signal(us_quake_reading *r, conditions *all, us_actor *a, us_signal signal,
                       bool holds) {
    a = a->twins[signal] ? a->twins[signal] : a;
    bool lasts = signal == US_WAS_USED || signal == US_WAS_KILLED;
    if (!lasts && a->causes[signal] && !a->counters[signal])
        us_quake_unknown(
            r, a, "moves back or toggles after a trigger_counter fires it, which is left out");
    add_test(r, all, counter_of(r, a, signal), 1, holds);
    for (const us_cause *cause = a->causes[signal]; lasts && cause; cause = cause->next)
        add_test(r, all, counter_of(r, cause->counter, US_USE_COUNT), needed_by(cause->counter),
                 holds);
}

static int add_lock(us_quake_reading *r, const us_actor *a, const conditions *all, int opens) {
    const char *name = us_map_text(a->entity, "targetname");
    us_lock lock = {us_is_utf8(us_span_of(name)) ? name : NULL, all->of, all->count, opens};
    return all->failed ? -1 : us_logic_add_lock(&r->draft->logic, lock, r->draft->pool, r->error);
}

int us_quake_lock(us_quake_reading *r, us_actor *a, us_signal signal, bool holds) {
    conditions all = {.count = 0};
    add_signal(r, &all, a, signal, holds);
    return add_lock(r, a, &all, US_OPENS_AT_ONCE);
}

/* It has not been used, or only so lately that it is still on its way. */
int us_quake_lock_until_moved(us_quake_reading *r, us_actor *a) {
    conditions all = {.count = 0};
    add_signal(r, &all, a, US_WAS_USED, false);
    add_test(r, &all, counter_of(r, a, US_IS_AWAY), 1, true);
    return add_lock(r, a, &all, US_OPENS_AT_ONCE);
}

int us_quake_key_lock(us_quake_reading *r, us_actor *door, int key) {
    conditions all = {.count = 0};
    add_test(r, &all, key, 1, true);
    add_signal(r, &all, door, US_WAS_USED, true);
    return add_lock(r, door, &all, US_OPENS_AT_HAND);
}

int us_quake_while_there(us_quake_reading *r, us_actor *a, int lock) {
    if (!a->is_doomed || lock < 0)
        return lock;
    us_lock own = lock ? r->draft->logic.locks[lock - US_KEY_LOCKS] : (us_lock){0};
    conditions all = {.count = 0};
    for (int i = 0; i <= own.condition_count; i++) {
        if (i == own.condition_count || own.conditions[i].otherwise)
            add_signal(r, &all, a, US_WAS_KILLED, false);
        if (i < own.condition_count)
            add_condition(r, &all, own.conditions[i]);
    }
    return add_lock(r, a, &all, own.opens);
}

/* Whether nothing but its own name can set it going. */
static bool only_obeys(const us_actor *a) {
    const char *name = us_map_text(a->entity, "targetname");
    for (const us_actor *part = a; part; part = part->partner)
        if (us_actor_key(part) >= 0 || us_actor_number(part, "health", 0) > 0 ||
            (us_actor_is_named(part) && strcmp(us_map_text(part->entity, "targetname"), name) != 0))
            return false;
    return a->leader == a && a->part >= US_AS_PLAT && a->part <= US_AS_DOOR;
}

/* So a flight of stairs that rises together costs the proof one counter. */
static void find_twins(us_quake_reading *r) {
    for (us_actor *first = r->actors; first < r->end; first++) {
        us_actor *obeying = NULL;
        for (us_actor *a = first; a && !a->twins[US_WAS_KILLED]; a = a->namesake) {
            a->twins[US_WAS_KILLED] = first;
            if (only_obeys(a))
                a->twins[US_WAS_USED] = obeying = obeying ? obeying : a;
        }
    }
}

bool us_quake_find_causes(us_quake_reading *r) {
    find_twins(r);
    for (us_actor *a = r->actors; a < r->end; a++) {
        if (a->part != US_AS_COUNTER || needed_by(a) == 1)
            continue;
        firing f = {r, a, .failed = false};
        a->visit = ++r->visit;
        fire_targets(&f, a, (path){0});
        if (f.failed)
            return false;
    }
    for (us_actor *a = r->actors; a < r->end; a++) {
        if (a->part == US_AS_COUNTER && needed_by(a) > 1 && a->causes[US_USE_COUNT])
            us_quake_unknown(r, a, "counts another trigger_counter, which is left out");
        /* Its counters must be there before any effect is wired. */
        if (a->part >= US_AS_DOOR && a->part <= US_AS_COUNTER && us_quake_while_there(r, a, 0) < 0)
            return false;
    }
    return true;
}

bool us_quake_add_source(us_quake_reading *r, us_actor *a, us_mechanism m, int key) {
    m.lock = us_quake_while_there(r, a, m.lock);
    if (!m.name || m.lock < 0 ||
        !us_grow(&r->sources, &r->source_capacity, r->source_count + 1, sizeof *r->sources,
                 r->error))
        return false;
    r->sources[r->source_count++] = (us_source){m, a, key};
    return true;
}

bool us_quake_wire(us_quake_reading *r) {
    for (size_t i = 0; i < r->source_count; i++) {
        firing f = {r, .source = r->sources[i]};
        us_actor *a = f.source.actor;
        if (!start_firing(&f))
            return false;
        r->visit++;
        if (a->part == US_AS_DOOR || a->part == US_AS_SECRET_DOOR) {
            use(&f, a, (path){0});
        } else if (f.source.mechanism.kind <= US_ENEMY && !a->is_trapped) {
            a->visit = r->visit;
            fire_targets(&f, a, (path){0});
        }
        if (!finish_firing(&f))
            return us_draft_blame_line(r->draft, a->entity->line);
    }
    return true;
}

#include "runtime/world/sectors/wiring.h"

#include <stdlib.h>

void us_wiring_free(us_wiring *w) {
    free(w->made);
    free(w->locks);
    free(w->mechanisms);
    free(w->nearest);
    free(w->zones.entries);
}

/* With the condition of each trip that is at hand in place of its counter. */
static int as_door(us_baking *b, int formula) {
    int count;
    const us_term *terms = us_formula_terms(&b->formulas, formula, &count);
    for (const us_term *term = terms; term < terms + count; term++)
        for (const us_test *t = term->tests; t < term->tests + term->count; t++) {
            int key = b->at_hand[t->counter];
            if (key != US_NEVER && !us_formula_tests(&b->formulas, key, t->counter))
                return us_formula_with(&b->formulas, formula, t->counter, key);
        }
    return formula;
}

static int door_formula(us_baking *b, int formula) {
    for (int i = 0; i < 2 * US_MOST_TESTS; i++) {
        int simpler = as_door(b, formula);
        if (simpler == formula)
            break;
        formula = simpler;
    }
    return formula;
}

/* Counts the formula's counters that the level lacks, and with `add` gives it them. */
static int count_lacking(us_wiring *w, int formula, bool add) {
    int count, lacking = 0;
    const us_term *terms = us_formula_terms(&w->baking->formulas, formula, &count);
    for (const us_term *term = terms; term < terms + count; term++)
        for (const us_test *t = term->tests; t < term->tests + term->count; t++) {
            lacking += w->counters[t->counter] < 0;
            w->counters[t->counter] = add ? t->counter : w->counters[t->counter];
        }
    return lacking;
}

bool us_wiring_can_lock(us_wiring *w, int formula) {
    return count_lacking(w, door_formula(w->baking, formula), false) == 0;
}

/* A switch or a plate is only there for its effects. */
static bool matters(const us_wiring *w, int index) {
    const us_mechanism *m = &w->baking->scene->logic.mechanisms[index];
    for (int i = 0; i < m->effect_count; i++)
        if (w->counters[m->effects[i].counter] >= 0)
            return true;
    return m->kind > US_PLATE && !w->baking->map->sites[index].is_exit;
}

static bool pick_counters(us_wiring *w) {
    us_baking *b = w->baking;
    for (size_t i = 1; i < b->stand_count; i++)
        if (b->stands[i].floor && b->stands[i].room != US_ALWAYS)
            count_lacking(w, door_formula(b, b->stands[i].room), true);
    for (size_t i = 0; i < b->link_count; i++)
        count_lacking(w, b->links[i].formula, true);
    for (int added = 1; added > 0;) {
        added = 0;
        for (int i = 0; i < b->map->site_count; i++)
            added += matters(w, i) ? count_lacking(w, b->locks[i], true) : 0;
        for (size_t i = 0; i < b->access_count; i++) {
            us_access a = b->accesses[i];
            if (a.formula != US_ALWAYS && b->stands[a.stand].reached && matters(w, a.mechanism))
                added += count_lacking(w, a.formula, true);
        }
        if (!us_baking_spend(b, 10.0 * b->map->site_count + (double)b->access_count))
            return false;
    }
    return true;
}

bool us_wiring_start(us_wiring *w, us_baking *b) {
    const us_logic *given = &b->scene->logic;
    us_counter *counters = US_NEW(&b->scratch, us_counter, given->counter_count, b->error);
    *w = (us_wiring){b,
                     {counters, .death_resets = given->death_resets},
                     .counters = US_NEW(&b->scratch, int, us_counter_count(given), b->error)};
    if (!counters || !w->counters)
        return false;
    for (int i = 0; i < us_counter_count(given); i++)
        w->counters[i] = i < US_KEY_LOCKS ? i : -1;
    if (!pick_counters(w))
        return false;
    for (int i = 0; i < given->counter_count; i++)
        if (w->counters[US_KEY_LOCKS + i] >= 0) {
            w->counters[US_KEY_LOCKS + i] = us_counter_count(&w->logic);
            counters[w->logic.counter_count++] = given->counters[i];
        }
    return true;
}

static int add_lock(us_wiring *w, int formula, us_lock lock) {
    us_baking *b = w->baking;
    int count;
    const us_term *terms = us_formula_terms(&b->formulas, formula, &count);
    us_condition *all = US_NEW(&b->scratch, us_condition, count * US_MOST_TESTS + 2, b->error);
    if (!all ||
        !us_grow(&w->locks, &w->lock_capacity, w->logic.lock_count + 1, sizeof lock, b->error))
        return -1;
    if (w->logic.lock_count == US_MOST_OWN_LOCKS) {
        us_error_set(b->error, "the map has too many moving sectors");
        return -1;
    }
    for (const us_term *term = terms; term < terms + count; term++)
        for (const us_test *t = term->tests; t < term->tests + term->count; t++)
            all[lock.condition_count++] = (us_condition){w->counters[t->counter], t->least, t->most,
                                                         t == term->tests && term > terms};
    if (formula == US_NEVER) {
        all[lock.condition_count++] = (us_condition){0, 0, 0, false};
        all[lock.condition_count++] = (us_condition){0, 1, 1, false};
    }
    lock.conditions = all;
    w->locks[w->logic.lock_count++] = lock;
    w->logic.locks = w->locks;
    return us_lock_count(&w->logic) - 1;
}

static struct us_locks_of_formula *made_for(us_wiring *w, int formula) {
    if (!us_grow(&w->made, &w->made_capacity, formula + 1, sizeof *w->made, w->baking->error))
        return NULL;
    while (w->made_count <= (size_t)formula)
        w->made[w->made_count++] = (struct us_locks_of_formula){0};
    return &w->made[formula];
}

int us_wiring_lock(us_wiring *w, int formula) {
    if (formula == US_ALWAYS)
        return 0;
    struct us_locks_of_formula *made = made_for(w, formula);
    if (made && !made->lock)
        made->lock = add_lock(w, formula, (us_lock){0});
    return made ? made->lock : -1;
}

int us_wiring_door(us_wiring *w, int formula, const us_footprint *footprint) {
    us_baking *b = w->baking;
    struct us_locks_of_formula *made = made_for(w, formula);
    if (!made || made->door)
        return made ? made->door : -1;
    int simpler = door_formula(b, formula);
    if (simpler == formula)
        return us_wiring_lock(w, formula);
    us_lock lock = {.opens = US_OPENS_AT_HAND};
    for (int i = 0; i < footprint->mover_count; i++)
        if (b->map->sectors[footprint->movers[i]].hidden)
            lock.opens = US_OPENS_IF_TRIED;
    return made->door = add_lock(w, simpler, lock);
}

/* Adds one of the map's mechanisms, for accesses that all have the same formula. */
static bool add_mechanism(us_wiring *w, int index, const us_access *accesses, size_t count) {
    us_baking *b = w->baking;
    us_mechanism m = b->scene->logic.mechanisms[index];
    int own = w->logic.mechanism_count, kept = 0, nearest = 0;
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const us_stand *s = &b->stands[accesses[i].stand];
        double cost =
            us_map_distance(s->at, us_mechanism_middle(&m)) + 1e7 * (s->room != US_ALWAYS);
        if (s->reached && !us_zone_add(&w->zones, own, s->floor, b->error))
            return false;
        nearest = s->reached && cost < least ? s->floor : nearest;
        least = s->reached ? US_MIN(least, cost) : least;
    }
    if (!nearest && m.kind != US_SECRET && !b->arrivals[index]) {
        w->unmet += m.kind == US_ENEMY && m.effect_count > 0 && !m.lock;
        return true;
    }
    if (own == US_MOST_MECHANISMS)
        return US_FAIL(b->error, "the map has too many switches and monsters");
    us_effect *effects = US_NEW(&b->scratch, us_effect, m.effect_count, b->error);
    for (int i = 0; effects && i < m.effect_count; i++) {
        effects[kept] = m.effects[i];
        kept += (effects[kept].counter = w->counters[m.effects[i].counter]) >= 0;
    }
    m.effects = effects;
    m.effect_count = kept;
    m.lock = us_wiring_lock(
        w, us_formula_and(&b->formulas, b->locks[index], nearest ? accesses->formula : US_ALWAYS));
    if (!effects || m.lock < 0 ||
        !us_grow(&w->mechanisms, &w->mechanism_capacity, own + 1, sizeof m, b->error) ||
        !us_grow(&w->nearest, &w->nearest_capacity, own + 1, sizeof *w->nearest, b->error))
        return false;
    w->mechanisms[own] = m;
    w->nearest[own] = nearest;
    w->logic.mechanisms = w->mechanisms;
    w->logic.mechanism_count++;
    return true;
}

typedef struct watching {
    us_outlook outlook;
    us_floor_set view;
    int *seen, *stands; /* The second is by floor. */
    us_access *accesses;
} watching;

/* Enemies see the level as it is at first. */
static bool start_watching(us_wiring *w, const us_baker *baker, watching *v) {
    us_baking *b = w->baking;
    us_pool *pool = &b->scratch;
    int count = baker->floors->count;
    uint8_t *shut = US_NEW(pool, uint8_t, us_lock_count(&w->logic), b->error),
            *counters = US_NEW(pool, uint8_t, us_counter_count(&w->logic), b->error);
    *v = (watching){{baker->floors, shut, .arc = 360, .aim = 0.75f * baker->body.height},
                    .seen = US_NEW(pool, int, count, b->error),
                    .stands = US_NEW(pool, int, count, b->error),
                    .accesses = US_NEW(pool, us_access, count, b->error)};
    if (!shut || !counters || !v->seen || !v->stands || !v->accesses ||
        !us_floor_set_create(&v->view, &baker->grid, pool, b->error))
        return false;
    for (int i = 0; i < us_counter_count(&w->logic); i++)
        counters[i] = (uint8_t)us_counter_start(&w->logic, i);
    for (int i = 0; i < us_lock_count(&w->logic); i++)
        shut[i] = us_lock_opens(&w->logic, i) != US_OPENS_AT_ONCE ||
                  !us_lock_holds(&w->logic, i, counters);
    for (int i = 1; i < (int)b->stand_count; i++)
        v->stands[b->stands[i].floor] = i;
    return true;
}

static bool add_enemy(us_wiring *w, watching *v, int index) {
    us_baking *b = w->baking;
    const us_mechanism *m = &b->scene->logic.mechanisms[index];
    us_cell cell = us_column_at(b, us_mechanism_middle(m));
    int own = b->stands[us_stand_in(b, cell)].floor;
    float unit = (float)b->placement.cell_size;
    v->outlook.eye = us_raised(us_cell_centre(cell), (float)m->low[2] / unit + v->outlook.aim);
    v->outlook.range = US_MIN(m->range / unit, US_LONGEST_SIDE);
    us_floor_set_clear(&v->view);
    if (own)
        us_floor_set_add(&v->view, own);
    if (b->sectors[us_column_of(b, cell)] >= 0)
        us_solids_view(&v->outlook, &v->view);
    int count = us_floor_set_list(&v->view, v->seen);
    for (int i = 0; i < count; i++)
        v->accesses[i] = (us_access){index, US_ALWAYS, v->stands[v->seen[i]]};
    return us_baking_spend(b, 4.0 * v->outlook.range * v->outlook.range + 20.0 * count) &&
           add_mechanism(w, index, v->accesses, count);
}

bool us_wiring_add_mechanisms(us_wiring *w, const us_baker *baker) {
    us_baking *b = w->baking;
    watching v;
    bool ok = start_watching(w, baker, &v);
    size_t next = 0;
    for (int i = 0; ok && i < b->map->site_count; i++) {
        bool wanted = matters(w, i);
        if (wanted && (next == b->access_count || b->accesses[next].mechanism != i))
            ok = b->scene->logic.mechanisms[i].kind == US_ENEMY ? add_enemy(w, &v, i)
                                                                : add_mechanism(w, i, NULL, 0);
        while (ok && next < b->access_count && b->accesses[next].mechanism == i) {
            const us_access *first = &b->accesses[next];
            while (next < b->access_count && b->accesses[next].mechanism == i &&
                   b->accesses[next].formula == first->formula)
                next++;
            ok = !wanted || add_mechanism(w, i, first, b->accesses + next - first);
        }
    }
    return ok;
}

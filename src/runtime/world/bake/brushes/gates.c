/* On what conditions movers leave room, and the locks that say so. */
#include "runtime/world/bake/brushes/brushwork.h"

#include <string.h>

bool us_gates_start(us_brushwork *w) {
    const us_scene *s = w->scene;
    us_pool *pool = &w->baker->scratch;
    if (!(w->stops = US_NEW(pool, int *, s->mover_count + 1, w->error)) ||
        !us_grow(&w->locks, &w->lock_capacity, s->logic.lock_count + 1, sizeof *w->locks, w->error))
        return false;
    for (int i = 0; i < s->logic.lock_count; i++)
        w->locks[i] = s->logic.locks[i];
    w->logic.locks = w->locks;
    for (int m = 0; m < s->mover_count; m++) {
        int *stops = w->stops[m + 1] = US_NEW(pool, int, s->movers[m].stop_count, w->error);
        if (!stops)
            return false;
        for (int i = 0; i < s->movers[m].stop_count; i++)
            stops[i] = us_formula_of_lock(&w->formulas, &s->logic, s->movers[m].stops[i].lock);
    }
    return true;
}

us_gate us_gate_and(us_brushwork *w, us_gate one, us_gate other) {
    /* Of two locks, the one that must be tried is the harder. */
    bool first =
        one.hand && (!other.hand || us_lock_opens(&w->logic, one.hand) == US_OPENS_IF_TRIED);
    return (us_gate){one.formula == other.formula
                         ? one.formula
                         : us_formula_and(&w->formulas, one.formula, other.formula),
                     first ? one.hand : other.hand};
}

us_gate us_gate_or(us_brushwork *w, us_gate one, us_gate other) {
    if (one.formula == US_NEVER || other.formula == US_NEVER)
        return one.formula == US_NEVER ? other : one;
    if ((one.formula == US_ALWAYS && !one.hand) || (other.formula == US_ALWAYS && !other.hand))
        return (us_gate){US_ALWAYS, 0};
    for (int i = 0; i < 2; i++) {
        int count;
        const us_term *terms = us_formula_terms(&w->formulas, (i ? other : one).formula, &count);
        for (int k = 0; k < count; k++)
            us_formula_add(&w->formulas, terms[k]);
    }
    w->effort += 20;
    return (us_gate){us_formula_close(&w->formulas), one.hand ? one.hand : other.hand};
}

us_gate us_gate_of_stops(us_brushwork *w, int mover, uint64_t stops) {
    const us_mover *m = &w->scene->movers[mover - 1];
    us_gate any = {US_NEVER, 0};
    for (int i = 0; i < m->stop_count; i++) {
        int lock = m->stops[i].lock;
        if (stops >> i & 1)
            any = us_gate_or(
                w, any, (us_gate){w->stops[mover][i], us_lock_opens(&w->logic, lock) ? lock : 0});
    }
    return any;
}

int us_next_stop(const us_mover *m, int stop) {
    return stop + 1 < m->stop_count && !m->stops[stop + 1].gone ? stop + 1
           : m->returns && stop > 0                             ? 0
                                                                : -1;
}

bool us_leaves_at_once(us_brushwork *w, int mover, int stop, int next) {
    return us_formula_and(&w->formulas, w->stops[mover][stop], w->stops[mover][next]) == US_NEVER;
}

/* The pieces of one mover follow each other. */
us_gate us_gate_of_room(us_brushwork *w, us_cell cell, float low, float high, int except) {
    us_gate gate = {US_ALWAYS, 0};
    uint64_t filled = 0;
    for (int32_t i = w->first_piece[us_column_index(w, cell)]; i; i = w->pieces[i].next) {
        const us_piece_of_brush *p = &w->pieces[i];
        w->effort++;
        if (p->mover && p->mover != except && p->high > low + US_HAIR &&
            p->low < high + w->baker->body.height - US_HAIR)
            filled |= (uint64_t)1 << p->stop;
        if (filled && w->pieces[p->next].mover != p->mover) {
            gate = us_gate_and(w, gate, us_gate_of_stops(w, p->mover, ~filled));
            filled = 0;
        }
    }
    return gate;
}

bool us_is_in_net(const us_brushwork *w, us_cell cell, float feet) {
    for (int32_t i = w->first_piece[us_column_index(w, cell)]; i; i = w->pieces[i].next)
        if (!w->pieces[i].mover && w->pieces[i].high > feet &&
            w->pieces[i].low < feet + w->baker->body.height)
            return true;
    return false;
}

static int add_lock(us_brushwork *w, us_gate gate) {
    int count;
    const us_term *terms = us_formula_terms(&w->formulas, gate.formula, &count);
    us_condition *all =
        US_NEW(&w->baker->scratch, us_condition, (size_t)count * US_MOST_TESTS, w->error);
    us_lock lock = {NULL, all, 0, us_lock_opens(&w->logic, gate.hand)};
    if (!all ||
        !(w->logic.lock_count < US_MOST_OWN_LOCKS ||
          US_FAIL(w->error, "there are too many movers")) ||
        !us_grow(&w->locks, &w->lock_capacity, w->logic.lock_count + 1, sizeof lock, w->error))
        return -1;
    for (const us_term *term = terms; term < terms + count; term++)
        for (const us_test *t = term->tests; t < term->tests + term->count; t++)
            all[lock.condition_count++] =
                (us_condition){t->counter, t->least, t->most, t == term->tests && term > terms};
    w->locks[w->logic.lock_count++] = lock;
    w->logic.locks = w->locks;
    return us_lock_count(&w->logic) - 1;
}

/* A stop's own lock serves where it says the same, which keeps its name. */
static int lock_of_a_stop(us_brushwork *w, us_gate gate) {
    for (int m = 0; m < w->scene->mover_count; m++)
        for (int i = 0; i < w->scene->movers[m].stop_count; i++) {
            int lock = w->scene->movers[m].stops[i].lock;
            w->effort++;
            if (lock && w->stops[m + 1][i] == gate.formula &&
                (us_lock_opens(&w->logic, lock) ? lock : 0) == gate.hand)
                return lock;
        }
    return 0;
}

int us_gate_lock(us_brushwork *w, us_gate gate) {
    if (gate.formula == US_ALWAYS && !gate.hand)
        return 0;
    w->effort += (double)w->made_count / 8;
    for (size_t i = w->made_count; i-- > 0;)
        if (w->made[i].gate.formula == gate.formula && w->made[i].gate.hand == gate.hand)
            return w->made[i].lock;
    int lock = lock_of_a_stop(w, gate);
    lock = lock ? lock : add_lock(w, gate);
    if (lock < 0 ||
        !us_grow(&w->made, &w->made_capacity, w->made_count + 1, sizeof *w->made, w->error))
        return -1;
    w->made[w->made_count++] = (struct us_made_lock){gate, lock};
    return lock;
}

bool us_add_gated_link(us_brushwork *w, us_link link, us_gate gate) {
    us_gate to = w->footings[link.to].gate;
    if (us_gate_and(w, gate, to).formula == US_NEVER)
        return true;
    if (us_gate_and(w, gate, w->footings[link.from].gate).formula == US_NEVER &&
        !w->footings[link.from].borne)
        return true;
    /* A pad will take the floor's place, and only the link can then say that it is shut. */
    if (w->footings[link.to].caught)
        gate = us_gate_and(w, gate, to);
    /* A door that opens as one comes up bars no flight. */
    if (us_lock_opens(&w->logic, gate.hand) == US_OPENS_AT_HAND)
        gate.hand = 0;
    int lock = us_gate_lock(w, gate);
    link.lock = (uint16_t)lock;
    return lock >= 0 && us_baker_add_link(w->baker, link, w->error) && us_brushwork_spend(w, 100);
}

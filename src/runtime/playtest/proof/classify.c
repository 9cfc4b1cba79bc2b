/* Which of a puzzle's variables can only ever open things. */
#include "runtime/playtest/proof/puzzle.h"

enum { UNWRITTEN = -1, VARIED = -2 };

typedef struct bounds {
    int highest_set, added; /* Together they bound what it can become. */
    int most_asked;
    int latch; /* The one value that every effect sets it to for good, or one of those above. */
} bounds;

static bool works_once(const us_level *level, const us_rule *rule) {
    const us_mechanism *m = rule->mechanism < 0 ? NULL : &level->logic.mechanisms[rule->mechanism];
    return !m || (m->once && m->kind != US_CHECKPOINT) || m->kind == US_ENEMY;
}

static void bound_changes(const us_puzzle *p, const us_level *level, bounds *all) {
    for (int i = 0; i < p->variable_count; i++)
        all[i] = (bounds){p->variables[i].start, 0, p->variables[i].start, UNWRITTEN};
    for (const us_rule *r = p->rules; r < p->rules + p->rule_count; r++)
        for (const us_assignment *c = r->changes; r->changes && c < r->changes + r->change_count;
             c++) {
            bounds *s = &all[c->variable];
            int sets = c->how == US_SET && !c->ticks ? c->value : VARIED;
            s->latch = s->latch == UNWRITTEN || s->latch == sets ? sets : VARIED;
            if (c->how != US_ADD)
                s->highest_set = US_MAX(s->highest_set, c->how == US_SET ? c->value : 1);
            else if (c->value > 0)
                s->added = works_once(level, r) ? US_MIN(s->added + c->value, US_FULL_COUNTER)
                                                : US_FULL_COUNTER;
        }
}

static void find_rising(us_puzzle *p, bounds *all) {
    for (const us_lock *k = p->locks + 1; k < p->locks + p->lock_count; k++)
        for (const us_condition *c = k->conditions; c < k->conditions + k->condition_count; c++) {
            bounds *s = &all[c->counter];
            s->most_asked = US_MAX(s->most_asked, c->least);
            p->variables[c->counter].rising &=
                c->most >= US_MIN(s->highest_set + s->added, US_FULL_COUNTER);
        }
    for (const us_rule *r = p->rules; r < p->rules + p->rule_count; r++)
        for (const us_assignment *c = r->changes; r->changes && c < r->changes + r->change_count;
             c++)
            p->variables[c->variable].rising &=
                c->how == US_ADD
                    ? c->value >= 0 && !(c->ticks < 0 && p->variables[c->variable].timer)
                    : c->how == US_SET && c->value >= all[c->variable].most_asked;
    /* No lock could tell more from this. */
    for (int i = 1; i < p->variable_count; i++)
        if (p->variables[i].rising)
            p->variables[i].top = all[i].most_asked;
}

static bool only_helps(const us_puzzle *p, const us_rule *rule) {
    for (int i = 0; i < rule->change_count; i++)
        if (!us_is_helpful(&p->variables[rule->changes[i].variable]))
            return false;
    return rule->kind != US_RULE_DEADLY;
}

/* For a lock whose opening may bar a way. Returns whether that changed anything. */
static bool spoil(us_puzzle *p, int lock) {
    bool any = false;
    for (int i = 0; i < p->locks[lock].condition_count; i++) {
        us_variable *v = &p->variables[p->locks[lock].conditions[i].counter];
        any |= v->rising;
        v->rising = false;
    }
    return any;
}

/* A player may leave a switch alone, unless one press works another too. */
static void find_shared_switches(const us_puzzle *p, const us_level *level, bool *shared) {
    for (int floor = 1; level->zones.first && floor < (int)us_grid_size(&level->grid); floor++) {
        us_zone_range here = us_zones_on(&level->zones, floor);
        int last = -1;
        for (const uint16_t *m = here.first; m != here.end; m++) {
            int rule = p->rule_of_mechanism[*m];
            if (rule < 0 || p->rules[rule].kind != US_ON_PRESS)
                continue;
            if (last >= 0)
                shared[last] = shared[rule] = true;
            last = rule;
        }
    }
}

static void spread_harm(us_puzzle *p, const us_level *level, bool on_grid, const bool *shared) {
    /* On a grid nobody can walk over a pad that works. */
    for (int i = 0; on_grid && i < level->logic.mechanism_count; i++) {
        const us_mechanism *m = &level->logic.mechanisms[i];
        if (m->lock && (m->kind == US_TELEPORTER || m->kind == US_JUMP_PAD || m->kind == US_LIFT))
            spoil(p, p->lock_of[m->lock]);
    }
    for (bool again = true; again;) {
        again = false;
        for (int i = 0; i < p->rule_count; i++)
            if ((p->rules[i].kind != US_ON_PRESS || shared[i]) && !only_helps(p, &p->rules[i]))
                again |= spoil(p, p->rules[i].lock);
    }
}

static bool repeats_for_nothing(const us_puzzle *p, const us_rule *rule, const bounds *all) {
    for (int i = 0; i < rule->change_count; i++) {
        const us_assignment *c = &rule->changes[i];
        const us_variable *v = &p->variables[c->variable];
        if (all[c->variable].latch == VARIED &&
            !(us_is_helpful(v) && (c->how == US_SET || v->start + c->value >= v->top)))
            return false;
    }
    return true;
}

bool us_puzzle_classify(us_puzzle *p, const us_level *level, bool on_grid, us_error *error) {
    us_pool pool = {0};
    bounds *all = US_NEW(&pool, bounds, p->variable_count, error);
    bool *shared = all ? US_NEW(&pool, bool, p->rule_count, error) : NULL;
    if (shared) {
        bound_changes(p, level, all);
        find_rising(p, all);
        find_shared_switches(p, level, shared);
        spread_harm(p, level, on_grid, shared);
        for (us_rule *r = p->rules; r < p->rules + p->rule_count; r++)
            if (works_once(level, r) && !repeats_for_nothing(p, r, all))
                r->flag = us_puzzle_add_variable(p, 1, only_helps(p, r));
    }
    us_pool_free(&pool);
    return shared != NULL;
}

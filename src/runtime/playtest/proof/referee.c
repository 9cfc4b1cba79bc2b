#include "runtime/playtest/proof/referee.h"

#include <string.h>

static const us_site nowhere = {0};

bool us_referee_start(us_referee *t, const us_puzzle *puzzle, us_stance stance, us_pool *pool,
                      us_error *error) {
    *t = (us_referee){puzzle, stance, .own = us_pool_alloc(pool, 1, puzzle->state_size, error)};
    return t->own != NULL;
}

static us_proof_answer condition_holds(const us_referee *t, const us_condition *c) {
    if (t->ranges)
        return t->ranges[c->counter].most >= c->least && t->ranges[c->counter].least <= c->most
                   ? US_UNDECIDED
                   : US_PROVED_NO;
    int value = t->values[c->counter];
    return value == US_ANY_VALUE                   ? US_UNDECIDED
           : value >= c->least && value <= c->most ? US_PROVED_YES
                                                   : US_PROVED_NO;
}

static void flag_variables(const us_lock *lock, bool *flags) {
    for (int i = 0; flags && i < lock->condition_count; i++)
        flags[lock->conditions[i].counter] = true;
}

us_proof_answer us_referee_holds(us_referee *t, int number) {
    const us_lock *lock = &t->puzzle->locks[number];
    us_proof_answer all = US_PROVED_YES, any = US_PROVED_NO;
    flag_variables(lock, t->read);
    for (int i = 0; i < lock->condition_count; i++) {
        if (lock->conditions[i].otherwise && i > 0) {
            if (all == US_PROVED_YES)
                return all;
            any = all == US_UNDECIDED ? all : any;
            all = US_PROVED_YES;
        }
        us_proof_answer one = all == US_PROVED_NO ? all : condition_holds(t, &lock->conditions[i]);
        all = one == US_PROVED_YES ? all : one;
    }
    return all == US_PROVED_NO ? any : all;
}

static bool is(us_referee *t, int lock, us_proof_answer wanted) {
    us_proof_answer verdict = lock ? us_referee_holds(t, lock) : US_PROVED_YES;
    return verdict == wanted || (verdict == US_UNDECIDED && t->stance.hopeful);
}

static bool must_be(us_referee *t, int lock, us_proof_answer wanted) {
    if (is(t, lock, wanted))
        return true;
    flag_variables(&t->puzzle->locks[lock], t->blamed);
    return t->blamed != NULL;
}

/* Returns whether the state changed. */
static bool put(us_referee *t, int variable, int value) {
    int old = t->values[variable];
    if (old == value || (old == US_ANY_VALUE && t->stance.hopeful))
        return false;
    bool helpful = us_is_helpful(&t->puzzle->variables[variable]);
    *(helpful ? &t->helped : &t->harmed) = true;
    if (helpful && t->passive)
        return false;
    if (t->values != t->own)
        t->values = memcpy(t->own, t->values, t->puzzle->state_size);
    t->own[variable] = (uint16_t)value;
    return true;
}

/* If it is not sure to happen, a helpful variable is taken to stay, and another may be anything. */
static bool apply(us_referee *t, const us_assignment *c, bool sure) {
    const us_variable *v = &t->puzzle->variables[c->variable];
    int old = t->values[c->variable];
    int value = c->how == US_SET ? c->value : c->how == US_ADD ? old + c->value : old == 0;
    value = old == US_ANY_VALUE && c->how != US_SET ? old : US_CLAMP(value, 0, v->top);
    if (!sure && (us_is_helpful(v) || (value == old && !v->timer)))
        return false;
    bool changed = put(t, c->variable, sure ? value : US_ANY_VALUE);
    return (v->timer && c->ticks >= 0 && put(t, v->timer, sure ? c->ticks : US_ANY_VALUE)) ||
           changed;
}

static bool fire(us_referee *t, const us_rule *rule) {
    int worked = rule->flag ? t->values[rule->flag] : 0;
    us_proof_answer holds =
        worked == 1 || rule == t->stance.skipped ? US_PROVED_NO : us_referee_holds(t, rule->lock);
    if (holds == US_PROVED_NO)
        return false;
    bool changed =
        rule->flag && apply(t, &(us_assignment){rule->flag, US_SET, 1, 0}, holds == US_PROVED_YES);
    for (int i = 0; i < rule->change_count; i++)
        changed |= apply(t, &rule->changes[i], holds == US_PROVED_YES && !worked);
    if (changed && t->fired && t->fired_count < t->puzzle->rule_count)
        t->fired[t->fired_count++] = (int)(rule - t->puzzle->rules);
    return changed;
}

/* NULL if the stance takes no notice of the mark. */
static const us_rule *rule_at(const us_referee *t, const us_site *site, int index) {
    int mark = site->marks[index];
    return mark % 2 && t->stance.touches ? NULL : &t->puzzle->rules[mark / 2];
}

/* Works the rules of some kinds. Returns whether the state changed. */
static bool work(us_referee *t, const us_site *from, const us_site *site, unsigned kinds) {
    bool changed = false;
    for (int i = 0; site->kinds & kinds && i < site->count; i++) {
        const us_rule *rule = rule_at(t, site, i);
        if (rule && kinds >> rule->kind & 1 &&
            !(rule->kind == US_ON_ENTRY && us_site_has(from, site->marks[i])))
            changed |= fire(t, rule);
    }
    return changed;
}

/* One meeting may wake an enemy. Each works once, so a round for each mark is enough. */
void us_referee_settle(us_referee *t, const us_site *site) {
    for (int round = 0; round < site->count && work(t, site, site, 1u << US_ON_MEETING);)
        round++;
}

static void arrive(us_referee *t, const us_site *from, const us_site *to) {
    if (work(t, from, to, 1u << US_ON_ENTRY | 1u << US_ON_MEETING))
        us_referee_settle(t, to);
}

static bool is_running(const uint16_t *values, int timer) {
    return values[timer] != 0 && values[timer] != US_ANY_VALUE;
}

int us_first_timer(const us_puzzle *p, const uint16_t *values) {
    int first = 0;
    for (int i = 0; i < p->timed_count; i++) {
        int timer = p->variables[p->timed[i]].timer;
        if (is_running(values, timer) && (!first || values[timer] < first))
            first = values[timer];
    }
    return first;
}

bool us_timers_are_tangled(const us_puzzle *p, const uint16_t *values) {
    int known = 0;
    bool rising = true;
    for (int i = 0; i < p->timed_count; i++) {
        const us_variable *v = &p->variables[p->timed[i]];
        known += !values || values[v->timer] != US_ANY_VALUE;
        rising &= v->rising || (values && values[v->timer] == US_ANY_VALUE);
    }
    return known > 1 && !rising;
}

static void run_timer(us_referee *t, int variable, int ticks) {
    const us_variable *v = &t->puzzle->variables[variable];
    if (!is_running(t->values, v->timer))
        return;
    if (t->values[v->timer] <= ticks)
        put(t, variable, v->start);
    put(t, v->timer, US_MAX(t->values[v->timer] - ticks, 0));
}

static bool is_alive(us_referee *t, const us_site *site) {
    for (int i = 0; site->kinds & 1u << US_RULE_DEADLY && i < site->count; i++) {
        const us_rule *rule = &t->puzzle->rules[site->marks[i] / 2];
        if (rule->kind == US_RULE_DEADLY && !must_be(t, rule->lock, US_PROVED_NO))
            return false;
    }
    return true;
}

/* From one timer's end to the next, as each may wake an enemy or a deadly hazard. It stops at the
 * second of those, and returns whether all the time has passed. */
static bool pass_time(us_referee *t, const us_site *site, int ticks) {
    for (int first; ticks > 0 && (first = us_first_timer(t->puzzle, t->values)) > 0;
         ticks -= first) {
        if (!is_alive(t, site))
            return false;
        for (int i = 0; i < t->puzzle->timed_count; i++)
            run_timer(t, t->puzzle->timed[i], US_MIN(first, ticks));
        us_referee_settle(t, site);
    }
    return true;
}

static bool wait(us_referee *t, const us_site *site, int which) {
    if (which < 0)
        return t->stance.stepwise && pass_time(t, site, US_STEP_TICKS);
    int variable = t->puzzle->timed[which], timer = t->puzzle->variables[variable].timer;
    if (!is_running(t->values, timer))
        return t->blamed != NULL;
    if (t->stance.timing != US_HURRIED)
        return pass_time(t, site,
                         (t->values[timer] + US_STEP_TICKS - 1) / US_STEP_TICKS * US_STEP_TICKS);
    run_timer(t, variable, US_ANY_VALUE);
    us_referee_settle(t, site);
    return true;
}

/* No door shuts on the body, so its lock stays open until that is out. */
static bool opens(us_referee *t, const us_site *from, int lock) {
    for (int i = 0; lock && from->kinds & 1u << US_RULE_DOOR && i < from->count; i++) {
        const us_rule *rule = &t->puzzle->rules[from->marks[i] / 2];
        if (rule->kind == US_RULE_DOOR && rule->lock == lock)
            return true;
    }
    return must_be(t, lock, US_PROVED_YES);
}

static bool can_die(us_referee *t, const us_site *site) {
    int last = 0;
    for (int i = 0; i < site->count; i++) {
        const us_rule *rule = &t->puzzle->rules[site->marks[i] / 2];
        if (rule->kind != US_RULE_HAZARD && rule->kind != US_RULE_DEADLY)
            continue;
        if (is(t, last = rule->lock, US_PROVED_YES))
            return true;
    }
    for (int i = 0; i < site->count; i++)
        flag_variables(&t->puzzle->locks[t->puzzle->rules[site->marks[i] / 2].lock], t->blamed);
    return must_be(t, last, US_PROVED_YES);
}

bool us_referee_admits(us_referee *t, const us_site *from, const us_site *to, const us_move *move) {
    if (move->kind == US_MOVE_DIE)
        return can_die(t, from) && must_be(t, move->lock, US_PROVED_YES);
    if (!is_alive(t, from) || !opens(t, from, move->lock) ||
        (move->unless && !must_be(t, move->unless, US_PROVED_NO)))
        return false;
    for (int i = 0; to->kinds & 1u << US_RULE_DOOR && i < to->count; i++) {
        const us_rule *rule = &t->puzzle->rules[to->marks[i] / 2];
        if (rule->kind == US_RULE_DOOR && !opens(t, from, rule->lock))
            return false;
    }
    return true;
}

static bool act(us_referee *t, const us_site *from, const us_site *to, const us_move *move) {
    if (move->kind == US_MOVE_WAIT)
        return wait(t, from, move->which);
    if (move->kind != US_MOVE_PRESS)
        arrive(t, move->kind == US_MOVE_DIE ? &nowhere : from, to);
    else if (work(t, from, from, 1u << US_ON_PRESS))
        us_referee_settle(t, from);
    return true;
}

bool us_referee_move(us_referee *t, const us_site *from, const us_site *to, const us_move *move) {
    us_timing timing = t->stance.timing;
    if ((timing == US_CLOCKED && !pass_time(t, from, move->before)) ||
        !us_referee_admits(t, from, to, move) || !act(t, from, to, move))
        return false;
    if (timing == US_CLOCKED)
        pass_time(t, to, move->after);
    return true;
}

void us_referee_begin(us_referee *t, const us_graph *graph, const bool *tracked) {
    for (int i = 1; i < t->puzzle->variable_count; i++)
        t->own[i] = !tracked || tracked[i] ? (uint16_t)t->puzzle->variables[i].start : US_ANY_VALUE;
    us_referee_load(t, t->own);
    arrive(t, &nowhere, us_node_site(graph, graph->start));
}

us_proof_answer us_referee_is_finished(us_referee *t, const us_site *site) {
    bool at_exit = !t->puzzle->has_exit;
    for (int i = 0; site->kinds & 1u << US_RULE_EXIT && i < site->count; i++)
        at_exit |= rule_at(t, site, i) && rule_at(t, site, i)->kind == US_RULE_EXIT;
    return at_exit ? us_referee_holds(t, t->puzzle->goal) : US_PROVED_NO;
}

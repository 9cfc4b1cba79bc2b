#include "runtime/playtest/proof/referee.h"

#include <string.h>

static const us_site nowhere = {0};

bool us_referee_start(us_referee *referee, const us_puzzle *puzzle, us_stance stance, us_pool *pool,
                      us_error *error) {
    *referee =
        (us_referee){puzzle, stance, .own = us_pool_alloc(pool, 1, puzzle->state_size, error)};
    return referee->own != NULL;
}

static us_proof_answer condition_holds(const us_referee *referee, const us_condition *c) {
    if (referee->ranges)
        return referee->ranges[c->counter].most >= c->least &&
                       referee->ranges[c->counter].least <= c->most
                   ? US_UNDECIDED
                   : US_PROVED_NO;
    int value = referee->values[c->counter];
    return value == US_ANY_VALUE                   ? US_UNDECIDED
           : value >= c->least && value <= c->most ? US_PROVED_YES
                                                   : US_PROVED_NO;
}

static void flag_variables(const us_lock *lock, bool *flags) {
    for (int i = 0; flags && i < lock->condition_count; i++)
        flags[lock->conditions[i].counter] = true;
}

us_proof_answer us_referee_holds(us_referee *referee, int number) {
    const us_lock *lock = &referee->puzzle->locks[number];
    us_proof_answer all = US_PROVED_YES, any = US_PROVED_NO;
    flag_variables(lock, referee->read);
    for (int i = 0; i < lock->condition_count; i++) {
        if (lock->conditions[i].otherwise && i > 0) {
            if (all == US_PROVED_YES)
                return all;
            any = all == US_UNDECIDED ? all : any;
            all = US_PROVED_YES;
        }
        us_proof_answer one =
            all == US_PROVED_NO ? all : condition_holds(referee, &lock->conditions[i]);
        all = one == US_PROVED_YES ? all : one;
    }
    return all == US_PROVED_NO ? any : all;
}

static bool is(us_referee *referee, int lock, us_proof_answer wanted) {
    us_proof_answer verdict = lock ? us_referee_holds(referee, lock) : US_PROVED_YES;
    return verdict == wanted || (verdict == US_UNDECIDED && referee->stance.hopeful);
}

static bool must_be(us_referee *referee, int lock, us_proof_answer wanted) {
    if (is(referee, lock, wanted))
        return true;
    flag_variables(&referee->puzzle->locks[lock], referee->blamed);
    return referee->blamed != NULL;
}

/* Returns whether the state changed. */
static bool put(us_referee *referee, int variable, int value) {
    int old = referee->values[variable];
    if (old == value || (old == US_ANY_VALUE && referee->stance.hopeful))
        return false;
    bool helpful = us_is_helpful(&referee->puzzle->variables[variable]);
    *(helpful ? &referee->helped : &referee->harmed) = true;
    if (helpful && referee->passive)
        return false;
    if (referee->values != referee->own)
        referee->values = memcpy(referee->own, referee->values, referee->puzzle->state_size);
    referee->own[variable] = (uint16_t)value;
    return true;
}

/* If it is not sure to happen, a helpful variable is taken to stay, and another may be anything. */
static bool apply(us_referee *referee, const us_assignment *c, bool sure) {
    const us_variable *v = &referee->puzzle->variables[c->variable];
    int old = referee->values[c->variable];
    int value = c->how == US_SET ? c->value : c->how == US_ADD ? old + c->value : old == 0;
    value = old == US_ANY_VALUE && c->how != US_SET ? old : US_CLAMP(value, 0, v->top);
    if (!sure && (us_is_helpful(v) || (value == old && !v->timer)))
        return false;
    bool changed = put(referee, c->variable, sure ? value : US_ANY_VALUE);
    return (v->timer && c->ticks >= 0 && put(referee, v->timer, sure ? c->ticks : US_ANY_VALUE)) ||
           changed;
}

static bool fire(us_referee *referee, const us_rule *rule) {
    int worked = rule->flag ? referee->values[rule->flag] : 0;
    us_proof_answer holds = worked == 1 || us_rule_is_in(referee->stance.skipped, rule)
                                ? US_PROVED_NO
                                : us_referee_holds(referee, rule->lock);
    if (holds == US_PROVED_NO)
        return false;
    bool changed = rule->flag && apply(referee, &(us_assignment){rule->flag, US_SET, 1, 0},
                                       holds == US_PROVED_YES);
    for (int i = 0; i < rule->change_count; i++)
        changed |= apply(referee, &rule->changes[i], holds == US_PROVED_YES && !worked);
    if (changed && referee->fired && referee->fired_count < referee->puzzle->rule_count)
        referee->fired[referee->fired_count++] = (int)(rule - referee->puzzle->rules);
    return changed;
}

static bool is_noticed(const us_referee *referee, int mark) {
    return mark % 2 == 0 || !referee->stance.touches;
}

/* NULL if the stance takes no notice of the mark. */
static const us_rule *rule_at(const us_referee *referee, const us_site *site, int index) {
    int mark = site->marks[index];
    return is_noticed(referee, mark) ? &referee->puzzle->rules[mark / 2] : NULL;
}

/* `test` is must_be(), or is() to blame nothing. */
static bool survives(us_referee *referee, const us_site *site,
                     bool (*test)(us_referee *, int, us_proof_answer)) {
    for (int i = 0; site->kinds & 1u << US_RULE_DEADLY && i < site->count; i++) {
        const us_rule *rule = &referee->puzzle->rules[site->marks[i] / 2];
        if (rule->kind == US_RULE_DEADLY && !test(referee, rule->lock, US_PROVED_NO))
            return false;
    }
    return true;
}

/* Works the rules of some kinds. A dead player sets off plates, but meets nothing. Returns whether
 * the state changed. */
static bool work(us_referee *referee, const us_site *from, const us_site *site, unsigned kinds) {
    bool changed = false;
    for (int i = 0; site->kinds & kinds && i < site->count; i++) {
        const us_rule *rule = rule_at(referee, site, i);
        if (rule && kinds >> rule->kind & 1 &&
            !(rule->kind == US_ON_ENTRY && us_site_has(from, site->marks[i])) &&
            (rule->kind != US_ON_MEETING || survives(referee, site, is)))
            changed |= fire(referee, rule);
    }
    return changed;
}

/* One meeting may wake an enemy. Each works once, so a round for each mark is enough. */
void us_referee_settle(us_referee *referee, const us_site *site) {
    for (int round = 0; round < site->count && work(referee, site, site, 1u << US_ON_MEETING);)
        round++;
}

static void arrive(us_referee *referee, const us_site *from, const us_site *to) {
    if (work(referee, from, to, 1u << US_ON_ENTRY | 1u << US_ON_MEETING))
        us_referee_settle(referee, to);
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

static void run_timer(us_referee *referee, int variable, int ticks) {
    const us_variable *v = &referee->puzzle->variables[variable];
    if (!is_running(referee->values, v->timer))
        return;
    if (referee->values[v->timer] <= ticks)
        put(referee, variable, v->start);
    put(referee, v->timer, US_MAX(referee->values[v->timer] - ticks, 0));
}

/* From one timer's end to the next, as each may wake an enemy or a deadly hazard. It stops at the
 * second of those, and returns whether all the time has passed. */
static bool pass_time(us_referee *referee, const us_site *site, int ticks) {
    for (int first; ticks > 0 && (first = us_first_timer(referee->puzzle, referee->values)) > 0;
         ticks -= first) {
        if (!survives(referee, site, must_be))
            return false;
        for (int i = 0; i < referee->puzzle->timed_count; i++)
            run_timer(referee, referee->puzzle->timed[i], US_MIN(first, ticks));
        us_referee_settle(referee, site);
    }
    return true;
}

static bool wait(us_referee *referee, const us_site *site, int which) {
    if (which < 0)
        return referee->stance.stepwise && pass_time(referee, site, US_STEP_TICKS);
    int variable = referee->puzzle->timed[which],
        timer = referee->puzzle->variables[variable].timer;
    if (!is_running(referee->values, timer))
        return referee->blamed != NULL;
    if (referee->stance.timing != US_HURRIED)
        return pass_time(referee, site,
                         (referee->values[timer] + US_STEP_TICKS - 1) / US_STEP_TICKS *
                             US_STEP_TICKS);
    run_timer(referee, variable, US_ANY_VALUE);
    us_referee_settle(referee, site);
    return true;
}

/* No door shuts on the body, so its lock stays open until that is out. */
static bool opens(us_referee *referee, const us_site *from, int lock) {
    for (int i = 0; lock && from->kinds & 1u << US_RULE_DOOR && i < from->count; i++) {
        const us_rule *rule = &referee->puzzle->rules[from->marks[i] / 2];
        if (rule->kind == US_RULE_DOOR && rule->lock == lock)
            return true;
    }
    return must_be(referee, lock, US_PROVED_YES);
}

static bool can_die(us_referee *referee, const us_site *site) {
    int last = 0;
    for (int i = 0; i < site->count; i++) {
        const us_rule *rule = &referee->puzzle->rules[site->marks[i] / 2];
        if (rule->kind != US_RULE_HAZARD && rule->kind != US_RULE_DEADLY)
            continue;
        if (is(referee, last = rule->lock, US_PROVED_YES))
            return true;
    }
    for (int i = 0; i < site->count; i++)
        flag_variables(&referee->puzzle->locks[referee->puzzle->rules[site->marks[i] / 2].lock],
                       referee->blamed);
    return must_be(referee, last, US_PROVED_YES);
}

bool us_referee_admits(us_referee *referee, const us_site *from, const us_site *to,
                       const us_move *move) {
    if (move->kind == US_MOVE_DIE)
        return can_die(referee, from) && must_be(referee, move->lock, US_PROVED_YES);
    if (!survives(referee, from, must_be) || !opens(referee, from, move->lock) ||
        (move->unless && !must_be(referee, move->unless, US_PROVED_NO)))
        return false;
    for (int i = 0; to->kinds & 1u << US_RULE_DOOR && i < to->count; i++) {
        const us_rule *rule = &referee->puzzle->rules[to->marks[i] / 2];
        if (rule->kind == US_RULE_DOOR && !opens(referee, from, rule->lock))
            return false;
    }
    return true;
}

static bool act(us_referee *referee, const us_site *from, const us_site *to, const us_move *move) {
    if (move->kind == US_MOVE_WAIT)
        return wait(referee, from, move->which);
    if (move->kind != US_MOVE_PRESS)
        arrive(referee, move->kind == US_MOVE_DIE ? &nowhere : from, to);
    else if (work(referee, from, from, 1u << US_ON_PRESS))
        us_referee_settle(referee, from);
    return true;
}

bool us_referee_move(us_referee *referee, const us_site *from, const us_site *to,
                     const us_move *move) {
    us_timing timing = referee->stance.timing;
    if ((timing == US_CLOCKED && !pass_time(referee, from, move->before)) ||
        !us_referee_admits(referee, from, to, move) || !act(referee, from, to, move))
        return false;
    if (timing == US_CLOCKED)
        pass_time(referee, to, move->after);
    return true;
}

void us_referee_begin(us_referee *referee, const us_graph *graph, const bool *tracked) {
    for (int i = 1; i < referee->puzzle->variable_count; i++)
        referee->own[i] =
            !tracked || tracked[i] ? (uint16_t)referee->puzzle->variables[i].start : US_ANY_VALUE;
    us_referee_load(referee, referee->own);
    arrive(referee, &nowhere, us_node_site(graph, graph->start));
}

us_proof_answer us_referee_is_finished(us_referee *referee, const us_site *site) {
    bool at_exit = !referee->puzzle->has_exit;
    for (int i = 0; site->kinds & 1u << US_RULE_EXIT && i < site->count; i++)
        at_exit |= is_noticed(referee, site->marks[i]) &&
                   referee->puzzle->rules[site->marks[i] / 2].kind == US_RULE_EXIT;
    at_exit &= !referee->puzzle->has_exit || survives(referee, site, is);
    return at_exit ? us_referee_holds(referee, referee->puzzle->goal) : US_PROVED_NO;
}

#include "runtime/playtest/proof/prospect.h"

/* Beyond any value, even after all that can be added. */
enum { FAR = 1 << 20 };

bool us_prospect_start(us_prospect *p, const us_graph *graph, us_pool *pool, us_budget *budget) {
    const us_puzzle *puzzle = graph->places->puzzle;
    us_error *error = budget->error;
    int count = puzzle->variable_count;
    *p = (us_prospect){graph, {puzzle, .stance.hopeful = true}, .budget = budget};
    return (p->nodes = US_NEW(pool, int32_t, graph->size, error)) &&
           (p->reached = US_NEW(pool, bool, graph->size, error)) &&
           (p->referee.ranges = p->ranges = US_NEW(pool, us_value_range, count, error)) &&
           (p->set = US_NEW(pool, us_value_range, count, error)) &&
           (p->added = US_NEW(pool, us_value_range, count, error)) &&
           (p->met = US_NEW(pool, bool, puzzle->rule_count, error)) &&
           (p->rules = US_NEW(pool, int32_t, puzzle->rule_count, error)) &&
           (p->barred = US_NEW(pool, struct us_barred, graph->first[graph->size], error));
}

static void widen(us_prospect *p, const us_assignment *c, bool once) {
    us_value_range *set = &p->set[c->variable], *added = &p->added[c->variable];
    int top = p->referee.puzzle->variables[c->variable].top;
    if (c->how != US_ADD) {
        set->least = US_MIN(set->least, c->how == US_SET ? US_MIN(c->value, top) : 0);
        set->most = US_MAX(set->most, c->how == US_SET ? c->value : 1);
    } else if (c->value > 0) {
        added->most = once ? US_MIN(added->most + c->value, top) : top;
    } else if (c->value < 0) {
        added->least = once ? US_MAX(added->least + c->value, -top) : -top;
    }
    p->ranges[c->variable] = (us_value_range){set->least + added->least, set->most + added->most};
}

static void load(us_prospect *p, const uint16_t *values, bool hopeful) {
    const us_puzzle *puzzle = p->referee.puzzle;
    for (int i = 1; i < puzzle->variable_count; i++) {
        p->ranges[i] = p->set[i] = values[i] != US_ANY_VALUE
                                       ? (us_value_range){values[i], values[i]}
                                   : hopeful ? (us_value_range){0, FAR}
                                             : (us_value_range){FAR, -FAR};
        p->added[i] = (us_value_range){0, 0};
        if (puzzle->variables[i].timer)
            widen(p, &(us_assignment){i, US_SET, puzzle->variables[i].start, 0}, true);
    }
    for (int i = 0; i < puzzle->rule_count; i++)
        p->met[i] = puzzle->rules[i].flag && values[puzzle->rules[i].flag] == 1;
    for (int i = 0; i < p->node_count; i++)
        p->reached[p->nodes[i]] = false;
    p->node_count = p->rule_count = p->barred_count = 0;
    p->died = false;
    us_spend(p->budget, (puzzle->variable_count + puzzle->rule_count) / 4);
}

static void enter(us_prospect *p, int node) {
    p->reached[p->nodes[p->node_count++] = node] = true;
    const us_site *site = us_node_site(p->graph, node);
    for (int i = 0; i < site->count; i++) {
        int rule = site->marks[i] / 2;
        if (!p->met[rule] && p->referee.puzzle->rules[rule].change_count > 0)
            p->rules[p->rule_count++] = rule;
        p->met[rule] = true;
    }
}

/* A move that is barred is kept, to be tried again. */
static void try_move(us_prospect *p, int node, int index) {
    const us_move *move = &p->graph->moves[index];
    bool resets = move->kind == US_MOVE_DIE && p->referee.puzzle->death_resets;
    us_spend(p->budget, 1);
    if (p->reached[move->to] && !resets)
        return;
    if (!us_referee_admits(&p->referee, us_node_site(p->graph, node),
                           us_node_site(p->graph, move->to), move))
        p->barred[p->barred_count++] = (struct us_barred){node, index};
    else if (resets)
        p->died = true;
    else
        enter(p, move->to);
}

/* Returns whether any did. */
static bool work_rules(us_prospect *p, us_rule_range skipped) {
    int count = p->rule_count;
    p->rule_count = 0;
    for (int i = 0; i < count; i++) {
        const us_rule *rule = &p->referee.puzzle->rules[p->rules[i]];
        if (us_referee_holds(&p->referee, rule->lock) == US_PROVED_NO)
            p->rules[p->rule_count++] = p->rules[i];
        else
            for (int c = 0; !us_rule_is_in(skipped, rule) && c < rule->change_count; c++)
                widen(p, &rule->changes[c], rule->flag);
    }
    us_spend(p->budget, count);
    return p->rule_count < count;
}

bool us_prospect_from(us_prospect *p, int node, const uint16_t *values, us_stance stance) {
    load(p, values, stance.hopeful);
    enter(p, node);
    int expanded = 0;
    bool has_exit = !p->referee.puzzle->has_exit;
    do {
        int count = p->barred_count;
        p->barred_count = 0;
        for (int i = 0; i < count; i++)
            try_move(p, p->barred[i].node, p->barred[i].move);
        for (; expanded < p->node_count; expanded++) {
            int from = p->nodes[expanded];
            has_exit |= us_node_site(p->graph, from)->kinds >> US_RULE_EXIT & 1;
            for (int i = p->graph->first[from]; i < p->graph->first[from + 1]; i++)
                try_move(p, from, i);
        }
    } while (work_rules(p, stance.skipped));
    return has_exit && us_referee_holds(&p->referee, p->referee.puzzle->goal) != US_PROVED_NO;
}

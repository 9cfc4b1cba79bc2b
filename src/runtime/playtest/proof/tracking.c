#include "runtime/playtest/proof/tracking.h"

#include <string.h>

static bool track(bool *tracked, int variable) {
    bool is_new = variable && !tracked[variable];
    tracked[variable] |= is_new;
    return is_new;
}

static bool track_rule(const us_puzzle *p, const us_rule *rule, bool *tracked) {
    bool matters = rule->flag && tracked[rule->flag];
    for (int i = 0; i < rule->change_count; i++)
        matters |= tracked[rule->changes[i].variable];
    bool any = matters && track(tracked, rule->flag);
    for (int i = 0; matters && i < p->locks[rule->lock].condition_count; i++)
        any |= track(tracked, p->locks[rule->lock].conditions[i].counter);
    return any;
}

int us_track_causes(const us_puzzle *p, bool *tracked) {
    for (int i = 1; i < p->variable_count; i++)
        tracked[i] |= p->variables[i].pinned;
    for (bool again = true; again;) {
        again = false;
        for (int i = 0; i < p->timed_count; i++) {
            int timer = p->variables[p->timed[i]].timer;
            tracked[timer] = tracked[p->timed[i]] = tracked[timer] || tracked[p->timed[i]];
        }
        for (int i = 0; i < p->rule_count; i++)
            again |= track_rule(p, &p->rules[i], tracked);
    }
    int count = 0;
    for (int i = 1; i < p->variable_count; i++)
        count += tracked[i];
    return count;
}

bool us_audit_start(us_audit *audit, const us_puzzle *puzzle, us_pool *pool, us_error *error) {
    return us_referee_start(&audit->referee, puzzle, (us_stance){0}, pool, error) &&
           (audit->referee.blamed = audit->blamed =
                US_NEW(pool, bool, puzzle->variable_count, error)) &&
           (audit->referee.fired = US_NEW(pool, int, puzzle->rule_count, error));
}

void us_audit_begin(us_audit *audit, const us_graph *graph, us_stance stance) {
    audit->graph = graph;
    audit->node = graph->start;
    audit->referee.stance = stance;
    audit->referee.stance.stepwise = true;
    memset(audit->blamed, 0, audit->referee.puzzle->variable_count * sizeof *audit->blamed);
    us_referee_begin(&audit->referee, graph, NULL);
}

void us_audit_move(us_audit *audit, const us_move *move) {
    us_referee_load(&audit->referee, audit->referee.own);
    us_referee_move(&audit->referee, us_node_site(audit->graph, audit->node),
                    us_node_site(audit->graph, move->to), move);
    audit->node = move->to;
}

bool us_audit_is_finished(us_audit *audit) {
    return us_referee_is_finished(&audit->referee, us_node_site(audit->graph, audit->node)) ==
           US_PROVED_YES;
}

bool us_audit_is_true(const us_audit *audit) {
    return !memchr(audit->blamed, true, audit->referee.puzzle->variable_count);
}

bool us_audit_refine(const us_audit *audit, bool *tracked) {
    bool any = false;
    for (int i = 1; i < audit->referee.puzzle->variable_count; i++)
        any |= audit->blamed[i] && track(tracked, i);
    us_track_causes(audit->referee.puzzle, tracked);
    return any;
}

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

bool us_audit_start(us_audit *r, const us_puzzle *puzzle, us_pool *pool, us_error *error) {
    return us_referee_start(&r->referee, puzzle, (us_stance){0}, pool, error) &&
           (r->referee.blamed = r->blamed = US_NEW(pool, bool, puzzle->variable_count, error)) &&
           (r->referee.fired = US_NEW(pool, int, puzzle->rule_count, error));
}

void us_audit_begin(us_audit *r, const us_graph *graph, us_stance stance) {
    r->graph = graph;
    r->node = graph->start;
    r->referee.stance = stance;
    r->referee.stance.stepwise = true;
    memset(r->blamed, 0, r->referee.puzzle->variable_count * sizeof *r->blamed);
    us_referee_begin(&r->referee, graph, NULL);
}

void us_audit_move(us_audit *r, const us_move *move) {
    us_referee_load(&r->referee, r->referee.own);
    us_referee_move(&r->referee, us_node_site(r->graph, r->node), us_node_site(r->graph, move->to),
                    move);
    r->node = move->to;
}

bool us_audit_is_finished(us_audit *r) {
    return us_referee_is_finished(&r->referee, us_node_site(r->graph, r->node)) == US_PROVED_YES;
}

bool us_audit_is_true(const us_audit *r) {
    return !memchr(r->blamed, true, r->referee.puzzle->variable_count);
}

bool us_audit_refine(const us_audit *r, bool *tracked) {
    bool any = false;
    for (int i = 1; i < r->referee.puzzle->variable_count; i++)
        any |= r->blamed[i] && track(tracked, i);
    us_track_causes(r->referee.puzzle, tracked);
    return any;
}

#include "runtime/playtest/proof/shortest.h"

#include "runtime/playtest/proof/dijkstra.h"
#include "runtime/playtest/proof/solver.h"
#include "runtime/playtest/proof/tracking.h"

#include <stdlib.h>
#include <string.h>

/* A death costs more than any way is long. A search ends before its costs could overflow. */
static const uint32_t death_cost = 1u << 26, most_cost = 60u << 26;

enum { MOST_TARGETS_IN_ANY_ORDER = 14 };

/* Whether a greedy search has changed a variable, or has tried to since it last dropped ways. */
enum { UNTRIED, TRIED, ACHIEVED };

typedef struct seeker {
    const us_board *board;
    const us_puzzle *puzzle;
    const us_graph *graph;
    us_budget budget;
    us_referee referee;
    us_audit audit;
    bool *tracked, *widest;
    us_table states;
    us_dijkstra search;
    us_move *moves;
    uint16_t *state;
    us_moves path;

    /* While it is greedy: that which tells a dead end, and how each variable stands. */
    us_solver *solver;
    us_prospect prospect;
    uint8_t *progress;
} seeker;

/* Shifts each timer that runs. */
static void shift_timers(const us_puzzle *p, uint16_t *values, int ticks) {
    for (int i = 0; i < p->timed_count; i++) {
        uint16_t *timer = &values[p->variables[p->timed[i]].timer];
        *timer = *timer && *timer != US_ANY_VALUE ? (uint16_t)(*timer + ticks) : *timer;
    }
}

/* A player can always wait, so time to spare is kept apart from the state, and more is better. */
static void keep_state(seeker *s, us_node_label *label) {
    int first = us_first_timer(s->puzzle, s->referee.values);
    label->spare = first && !s->referee.stance.stepwise ? first - 1 : 0;
    memmove(s->state, s->referee.values, s->puzzle->state_size);
    shift_timers(s->puzzle, s->state, -label->spare);
    label->layer = us_table_add(&s->states, s->state);
}

static void load_state(seeker *s, const us_node_label *label) {
    const uint16_t *values = us_table_record(&s->states, label->layer);
    if (label->spare > 0) {
        values = memcpy(s->state, values, s->puzzle->state_size);
        shift_timers(s->puzzle, s->state, label->spare);
    }
    us_referee_load(&s->referee, values);
}

/* Returns false if it cannot be made. */
static bool make_move(seeker *s, const us_node_label *from, bool timed, const us_move *m,
                      us_node_label *to) {
    const us_site *here = us_node_site(s->graph, from->node),
                  *there = us_node_site(s->graph, m->to);
    if (m->kind == US_MOVE_WALK && here == there && !(here->kinds & 1u << US_RULE_DEADLY) &&
        (!timed || from->spare >= m->before)) {
        to->spare -= timed ? m->before : 0;
        return true;
    }
    us_spend(&s->budget, 1 + (timed ? s->puzzle->timed_count / 4 : 0));
    load_state(s, from);
    if ((m->kind == US_MOVE_DIE && s->puzzle->death_resets) ||
        !us_referee_move(&s->referee, here, there, m))
        return false;
    if (s->referee.helped || s->referee.harmed)
        keep_state(s, to);
    return true;
}

static void expand(seeker *s, int at) {
    us_node_label from = s->search.labels.of[at];
    bool timed = us_first_timer(s->puzzle, us_table_record(&s->states, from.layer)) > 0;
    int count = us_node_moves(s->graph, from.node, timed, s->moves);
    us_spend(&s->budget, count / 2);
    for (int i = 0; i < count; i++) {
        const us_move *m = &s->moves[i];
        uint32_t cost = m->kind == US_MOVE_DIE ? death_cost : (uint32_t)m->length;
        us_node_label to = {m->to, from.layer, from.cost + cost, from.spare, at, i, 0};
        if (make_move(s, &from, timed, m, &to))
            us_dijkstra_offer(&s->search, to);
    }
}

/* A solver takes a round of the areas for each variable, which on a huge level is too much to ask
 * after each. A wrong yes only makes the search fail. */
static bool has_future(seeker *s, int node, const uint16_t *values) {
    const us_board *b = s->board;
    int area = us_node_at(&b->areas, us_node_place(s->graph, node));
    return (double)s->puzzle->variable_count * s->puzzle->variable_count * b->areas.size >
                   (double)b->steps * 4
               ? us_prospect_from(&s->prospect, area, values, s->referee.stance)
               : us_solve(s->solver, area, values, b->steps / 10) == US_PROVED_YES;
}

/* A greedy search drops all other ways for one that has achieved something new, and can finish. */
static void commit(seeker *s, const us_node_label *label) {
    const uint16_t *values = us_table_record(&s->states, label->layer);
    if (label->parent < 0 || s->search.labels.of[label->parent].layer == label->layer)
        return;
    bool is_new = false;
    for (int i = 1; i < s->puzzle->variable_count; i++)
        if (s->progress[i] == UNTRIED && values[i] != s->puzzle->variables[i].start) {
            s->progress[i] = TRIED;
            is_new = true;
        }
    us_spend(&s->budget, s->puzzle->variable_count / 16);
    if (!is_new || !has_future(s, label->node, values))
        return;
    for (int i = 1; i < s->puzzle->variable_count; i++)
        if (s->progress[i] != ACHIEVED)
            s->progress[i] = values[i] != s->puzzle->variables[i].start ? ACHIEVED : UNTRIED;
    s->search.heap.count = 0;
    us_pages_clear(&s->search.latest);
}

/* With the variables that are tracked. */
static us_proof_answer find_path(seeker *s) {
    us_node_label first = {0};
    us_table_clear(&s->states);
    for (int i = 1; i < s->puzzle->variable_count; i++)
        s->progress[i] = !s->tracked[i] || s->puzzle->variables[i].timer ? ACHIEVED : UNTRIED;
    for (int i = 0; i < s->puzzle->timed_count; i++)
        s->progress[s->puzzle->variables[s->puzzle->timed[i]].timer] = ACHIEVED;
    us_referee_begin(&s->referee, s->graph, s->tracked);
    s->referee.stance.stepwise = us_timers_are_tangled(s->puzzle, s->referee.values);
    keep_state(s, &first);
    us_dijkstra_seed(&s->search, s->graph->start, first.layer, first.spare);
    for (int at; (at = us_dijkstra_next(&s->search)) >= 0;) {
        const us_node_label *label = &s->search.labels.of[at];
        if (label->cost > most_cost)
            return US_UNDECIDED;
        us_referee_load(&s->referee, us_table_record(&s->states, label->layer));
        if (us_referee_is_finished(&s->referee, us_node_site(s->graph, label->node)) !=
            US_PROVED_NO) {
            us_dijkstra_trace(&s->search, s->graph, at, s->moves, &s->path);
            return US_PROVED_YES;
        }
        if (s->solver)
            commit(s, label);
        expand(s, at);
    }
    return us_spend(&s->budget, 0) && !s->solver ? US_PROVED_NO : US_UNDECIDED;
}

static bool path_finishes(seeker *s, const us_graph *graph, bool touches) {
    us_audit_begin(&s->audit, graph, (us_stance){.touches = touches});
    for (size_t i = 0; i < s->path.count && !us_audit_is_finished(&s->audit); i++)
        us_audit_move(&s->audit, &s->path.of[i]);
    return us_audit_is_true(&s->audit) && us_audit_is_finished(&s->audit);
}

/* How many of the path's moves can be made. The audit has then blamed what barred the next. */
static size_t count_true_moves(seeker *s) {
    size_t count = 0;
    us_audit_begin(&s->audit, s->graph, (us_stance){.touches = s->referee.stance.touches});
    for (; count < s->path.count; count++) {
        us_audit_move(&s->audit, &s->path.of[count]);
        if (!us_audit_is_true(&s->audit))
            break;
    }
    us_spend(&s->budget, (int64_t)count);
    return count;
}

static bool has_switch_for_blamed(const seeker *s, int node) {
    const us_site *site = us_node_site(s->graph, node);
    for (int i = 0; i < site->count; i++) {
        const us_rule *rule = &s->puzzle->rules[site->marks[i] / 2];
        for (int c = 0; rule->kind == US_ON_PRESS && c < rule->change_count; c++)
            if (s->audit.blamed[rule->changes[c].variable])
                return true;
    }
    return false;
}

/* A switch that the path passes costs nothing to press, so a lock that it opens need not be
 * tracked. Most lifts and timed doors are so. */
static void press_in_passing(seeker *s) {
    for (size_t barred = count_true_moves(s); barred < s->path.count;) {
        size_t at = barred;
        while (at > 0 && !has_switch_for_blamed(s, s->path.of[at - 1].to))
            at--;
        if (at == 0 || !US_ROOM(&s->budget, s->path, 1))
            return;
        us_move *press = &s->path.of[at];
        size_t rest = (s->path.count++ - at) * sizeof *press;
        memmove(press + 1, press, rest);
        *press = (us_move){press[-1].to, .kind = US_MOVE_PRESS};
        size_t further = count_true_moves(s);
        if (further <= barred + 1) {
            memmove(press, press + 1, rest);
            s->path.count--;
            return;
        }
        barred = further;
    }
}

/* Presses and waits cost no length, so the search makes some for nothing. */
static void drop_idle_moves(seeker *s, bool touches) {
    for (size_t at = 0; at < s->path.count && us_spend(&s->budget, 0); at++) {
        us_move *move = &s->path.of[at], dropped = *move;
        if (move->kind != US_MOVE_PRESS && move->kind != US_MOVE_WAIT)
            continue;
        size_t rest = (--s->path.count - at) * sizeof *move;
        memmove(move, move + 1, rest);
        us_spend(&s->budget, 2 * (int64_t)s->path.count);
        if (path_finishes(s, &s->board->fine, touches) &&
            path_finishes(s, &s->board->fine, false)) {
            at--;
            continue;
        }
        memmove(move + 1, move, rest);
        *move = dropped;
        s->path.count++;
    }
}

/* Leaves what it finds in `path`, on the places. */
static us_proof_answer refine(seeker *s, const us_graph *graph, int64_t steps) {
    bool touches = s->referee.stance.touches;
    size_t size = s->puzzle->variable_count * sizeof *s->tracked;
    us_proof_answer verdict;
    s->graph = graph;
    s->budget.left = steps;
    while ((verdict = find_path(s)) == US_PROVED_YES && !path_finishes(s, graph, touches)) {
        memcpy(s->widest, s->tracked, size);
        bool learnt = us_audit_refine(&s->audit, s->widest);
        press_in_passing(s);
        if (path_finishes(s, graph, touches))
            break;
        /* A press may have done harm further on, and then only the first audit tells what to track.
         */
        if (!us_audit_refine(&s->audit, s->tracked))
            memcpy(s->tracked, s->widest, size);
        if (!learnt)
            return US_UNDECIDED;
    }
    /* Only timers depend on the lengths that a coarse graph has wrong. */
    if (verdict != US_PROVED_YES)
        return (graph->is_exact || !s->puzzle->timed_count) && !s->puzzle->long_timer
                   ? verdict
                   : US_UNDECIDED;
    s->budget.left = s->board->steps;
    if (!us_follow(graph, &s->path, &s->budget) || !path_finishes(s, &s->board->fine, touches) ||
        !path_finishes(s, &s->board->fine, false))
        return US_UNDECIDED;
    int64_t left = s->budget.left;
    drop_idle_moves(s, touches);
    s->budget.left = left;
    return US_PROVED_YES;
}

static us_proof_answer refine_greedily(seeker *s, const us_graph *graph) {
    s->solver =
        us_solver_create(&s->board->sprints, (us_stance){.hopeful = true}, false, &s->budget);
    us_proof_answer verdict = s->solver ? refine(s, graph, 3 * s->board->steps) : US_UNDECIDED;
    us_solver_free(s->solver);
    s->solver = NULL;
    return verdict;
}

static void take(seeker *s, us_proof_answer verdict, bool is_proved, us_shortest *best) {
    if (verdict == US_UNDECIDED || best->is_proved || (verdict == US_PROVED_NO && best->exists))
        return;
    us_moves old = best->path;
    *best = (us_shortest){verdict, s->path, is_proved || verdict == US_PROVED_NO,
                          s->referee.stance.touches};
    s->path = old;
}

/* The blocks give a way and the variables that matter, cheaply. The places then give the proof. */
static void seek(seeker *s, us_shortest *best) {
    const us_board *b = s->board;
    bool too_many = s->puzzle->locks[s->puzzle->goal].condition_count > MOST_TARGETS_IN_ANY_ORDER;
    /* Where the targets lie along one road, it takes little however many they are. */
    take(s, refine(s, &b->blocks, too_many ? b->steps / 20 : b->steps), b->blocks.is_exact, best);
    bool ran_out = s->budget.left < 0;
    double needed =
        (double)s->search.labels.count * US_STEPS_A_LABEL * b->places.count / b->blocks.size;
    if (ran_out)
        take(s, refine_greedily(s, &b->blocks), false, best);
    if (best->is_proved || b->blocks.is_exact ||
        (best->exists && (ran_out || needed > 2 * (double)b->steps)))
        return;
    take(s, refine(s, &b->fine, b->steps), true, best);
    if (!best->exists && s->budget.left < 0)
        take(s, refine_greedily(s, &b->fine), false, best);
}

bool us_find_shortest(const us_board *board, us_shortest *best, us_error *error) {
    const us_puzzle *p = &board->puzzle;
    us_pool pool = {0};
    seeker s = {board, p, .budget.error = error};
    *best = (us_shortest){0};
    bool ok = us_referee_start(&s.referee, p, (us_stance){.hopeful = true, .touches = true}, &pool,
                               error) &&
              us_audit_start(&s.audit, p, &pool, error) &&
              us_prospect_start(&s.prospect, &board->areas, &pool, &s.budget) &&
              us_table_start(&s.states, p->state_size, &s.budget) &&
              us_dijkstra_start(&s.search, &s.budget) &&
              (s.tracked = US_NEW(&pool, bool, p->variable_count, error)) &&
              (s.widest = US_NEW(&pool, bool, p->variable_count, error)) &&
              (s.progress = US_NEW(&pool, uint8_t, p->variable_count, error)) &&
              (s.state = us_pool_alloc(&pool, 1, p->state_size, error)) &&
              (s.moves = US_NEW(&pool, us_move,
                                US_MAX(board->fine.most_moves, board->blocks.most_moves), error));
    for (int i = 0; ok && i < p->locks[p->goal].condition_count; i++)
        s.tracked[p->locks[p->goal].conditions[i].counter] = true;
    if (ok) {
        us_track_causes(p, s.tracked);
        seek(&s, best);
    }
    /* A thing may lie where nobody can go and still finish, or be taken too soon in passing. */
    if (ok && best->exists != US_PROVED_YES) {
        *best = (us_shortest){.path = best->path};
        s.referee.stance.touches = false;
        seek(&s, best);
    }
    us_table_free(&s.states);
    us_dijkstra_free(&s.search);
    free(s.path.of);
    us_pool_free(&pool);
    return ok && !s.budget.failed;
}

/*
 * Abstraction refinement, as in tracking.h. A search that tracks few variables reaches every state
 * that a player can, and more. A node is safe if the level can be finished from each of those
 * states there, whatever the other variables are. Where that fails, the way there is replayed:
 * either it ends in a real trap, or it shows what else to track. A node that is safe stays so, and
 * the tracking can start afresh for the next. So puzzles that have nothing to do with each other
 * are not multiplied together.
 */
#include "runtime/playtest/proof/traps.h"

#include "runtime/playtest/proof/dijkstra.h"
#include "runtime/playtest/proof/solver.h"
#include "runtime/playtest/proof/tracking.h"

#include <stdlib.h>
#include <string.h>

/* What a move costs beside its length, if it changes the state or hopes that a lock is open. So
 * the ways that are tried first do little, and are likely to be true. */
enum { CHANGE_COST = 50, HOPE_COST = 20000 };

typedef enum standing { IN_DOUBT, SETTLED, TRAP_ENTRY } standing;

typedef struct hunter {
    const us_board *board;
    const us_puzzle *puzzle;
    const us_graph *graph;
    us_traps *traps;
    us_budget budget;
    us_solver *sure, *hopeful;
    us_prospect prospect;
    us_referee referee;
    us_audit audit;

    bool *tracked, *wider;
    uint8_t *standings; /* By node. */
    int *doubts;        /* By node: the first label there that may be a trap, plus 1. */
    us_table states;
    us_dijkstra search;
    us_move *moves;
    uint16_t *state;
    us_moves path;

    /* Of each trap: the rule that did the harm or -1, its node, and where it leaves a player. */
    int causes[US_MOST_TRAPS], entries[US_MOST_TRAPS];
    bool *insides[US_MOST_TRAPS];
    us_pool pool;
} hunter;

static bool can_finish(hunter *h, int node, const uint16_t *values) {
    return us_solve(h->sure, node, values, h->board->steps / 20) == US_PROVED_YES;
}

static bool is_trapped(hunter *h, int node, const uint16_t *values) {
    return us_solve(h->hopeful, node, values, h->board->steps / 20) == US_PROVED_NO;
}

static bool is_hoped_for(hunter *h, const us_site *from, const us_site *to, const us_move *move) {
    h->referee.stance.hopeful = false;
    bool sure = us_referee_admits(&h->referee, from, to, move);
    h->referee.stance.hopeful = true;
    return !sure;
}

static void expand(hunter *h, int at, bool waits) {
    us_node_label from = h->search.labels.of[at];
    const us_site *here = us_node_site(h->graph, from.node);
    int count = us_node_moves(h->graph, from.node, waits, h->moves);
    us_spend(&h->budget, 2 * (int64_t)count);
    for (int i = 0; i < count; i++) {
        const us_move *m = &h->moves[i];
        const us_site *there = us_node_site(h->graph, m->to);
        us_referee_load(&h->referee, us_table_record(&h->states, from.layer));
        bool hoped = is_hoped_for(h, here, there, m);
        if ((m->kind == US_MOVE_DIE && h->puzzle->death_resets) ||
            !us_referee_move(&h->referee, here, there, m))
            continue;
        bool changed = h->referee.helped || h->referee.harmed;
        uint32_t cost = from.cost + m->length + changed * CHANGE_COST + hoped * HOPE_COST;
        us_dijkstra_offer(
            &h->search,
            (us_node_label){m->to,
                            changed ? us_table_add(&h->states, h->referee.values) : from.layer,
                            US_MIN(cost, INT32_MAX), 0, at, i, 0});
    }
}

/* Whoever is trapped is still so once the timers have run out, so only such states are judged. */
static void explore(hunter *h) {
    us_track_causes(h->puzzle, h->tracked);
    memset(h->doubts, 0, h->graph->size * sizeof *h->doubts);
    us_table_clear(&h->states);
    us_referee_begin(&h->referee, h->graph, h->tracked);
    h->referee.stance.stepwise = h->referee.stance.timing == US_CLOCKED &&
                                 us_timers_are_tangled(h->puzzle, h->referee.values);
    us_dijkstra_seed(&h->search, h->graph->start, us_table_add(&h->states, h->referee.values), 0);
    for (int at; (at = us_dijkstra_next(&h->search)) >= 0;) {
        int node = h->search.labels.of[at].node;
        const uint16_t *values = us_table_record(&h->states, h->search.labels.of[at].layer);
        bool timed = us_first_timer(h->puzzle, values) > 0;
        us_referee_load(&h->referee, values);
        if (us_referee_is_finished(&h->referee, us_node_site(h->graph, node)) == US_PROVED_YES ||
            (h->standings[node] == TRAP_ENTRY && !can_finish(h, node, values) &&
             is_trapped(h, node, values)))
            continue;
        if (h->standings[node] == IN_DOUBT && !timed && !h->doubts[node] &&
            !can_finish(h, node, values))
            h->doubts[node] = at + 1;
        expand(h, at, timed);
    }
}

/* Up to `count` of the path's moves, or to the finish. Returns whether they could all be made. */
static bool replay(hunter *h, const us_graph *graph, us_timing timing, size_t count) {
    us_audit_begin(&h->audit, graph, (us_stance){.timing = timing});
    us_spend(&h->budget, (int64_t)count);
    for (size_t i = 0; i < count; i++) {
        const us_lock *goal = &h->puzzle->locks[h->puzzle->goal];
        bool over = us_audit_is_finished(&h->audit);
        for (int c = 0; over && c < goal->condition_count; c++)
            h->audit.blamed[goal->conditions[c].counter] = true;
        if (over)
            return false;
        us_audit_move(&h->audit, &h->path.of[i]);
    }
    return us_audit_is_true(&h->audit);
}

typedef bool question(hunter *h, int node, const uint16_t *values);

/* Whether the answer is yes at the replay's end, with the variables up to `last` tracked too. */
static bool holds_with(hunter *h, question *ask, int last) {
    for (int i = 1; i < h->puzzle->variable_count; i++)
        h->wider[i] = h->tracked[i] || i <= last;
    us_track_causes(h->puzzle, h->wider);
    us_spend(&h->budget, h->puzzle->rule_count);
    for (int i = 1; i < h->puzzle->variable_count; i++)
        h->state[i] = h->wider[i] ? h->audit.referee.values[i] : US_ANY_VALUE;
    return ask(h, h->audit.node, h->state);
}

/* The answer is yes with all variables. Tracks a few that make it so, each found by bisection, and
 * returns whether there were any. */
static bool track_more(hunter *h, question *ask) {
    bool any = false;
    for (int high = h->puzzle->variable_count - 1; high > 0 && !holds_with(h, ask, 0); high--) {
        for (int low = 0; high - low > 1;)
            *(holds_with(h, ask, (low + high) / 2) ? &high : &low) = (low + high) / 2;
        any |= !h->tracked[high];
        h->tracked[high] = true;
        us_track_causes(h->puzzle, h->tracked);
    }
    return any;
}

/* The first rule that starts a timer which runs now, or -1. */
static int starter_of_timer(const hunter *h) {
    for (const us_rule *r = h->puzzle->rules; r < h->puzzle->rules + h->puzzle->rule_count; r++)
        for (int c = 0; c < r->change_count; c++)
            if (r->changes[c].ticks > 0 &&
                h->audit.referee.values[h->puzzle->variables[r->changes[c].variable].timer] > 0)
                return (int)(r - h->puzzle->rules);
    return -1;
}

/* The rule by which the replay's last move did harm; or else `otherwise`. */
static int cause_of(const hunter *h, int otherwise) {
    for (int i = 0; i < h->audit.referee.fired_count; i++) {
        const us_rule *rule = &h->puzzle->rules[h->audit.referee.fired[i]];
        for (int c = 0; c < rule->change_count; c++)
            if (!us_is_helpful(&h->puzzle->variables[rule->changes[c].variable]))
                return h->audit.referee.fired[i];
    }
    return otherwise;
}

/* Baking may break a narrow pit into floors that are not joined. */
static bool are_one_crack(const hunter *h, int one, int other) {
    const us_places *places = &h->board->places;
    return places->level->scene &&
           us_distance3(us_place_point(places, us_node_place(h->graph, one)),
                        us_place_point(places, us_node_place(h->graph, other))) <
               2 * places->level->body.height;
}

/* The path and the replay end with a fatal move. Those by the same rule are one trap, and so are
 * those by no rule that lead to the same part of the level. */
static void list_trap(hunter *h, int cause) {
    us_traps *traps = h->traps;
    int node = h->audit.node, n = traps->count;
    us_prospect_from(&h->prospect, node, h->audit.referee.values, h->referee.stance);
    for (int i = 0; i < n; i++)
        if (h->causes[i] == cause &&
            (cause >= 0 || (h->insides[i][node] && h->prospect.reached[h->entries[i]]) ||
             are_one_crack(h, node, h->entries[i])))
            return;
    /* Finding the places is not charged, as it is bounded by the number of traps. */
    us_budget own = {h->board->steps, false, h->budget.error};
    if (n < US_MOST_TRAPS && us_follow(h->graph, &h->path, &own) &&
        replay(h, &h->board->fine, US_CLOCKED, h->path.count) &&
        is_trapped(h, node, h->audit.referee.values)) {
        h->insides[n] = us_pool_copy(&h->pool, h->prospect.reached, h->graph->size, 1, own.error);
        traps->in_reach[n] =
            us_pool_copy(&traps->pool, h->prospect.met, h->puzzle->rule_count, 1, own.error);
        own.failed |= !h->insides[n] || !traps->in_reach[n];
        h->causes[n] = cause;
        h->entries[n] = node;
        traps->paths[n] = h->path;
        traps->count += h->insides[n] != NULL;
        h->path = (us_moves){0};
    } else {
        traps->is_whole = false;
    }
    h->budget.failed |= own.failed;
}

/* The path ends in a trap. Returns whether another search will stop sooner on it. */
static bool find_fatal_move(hunter *h, int doubted) {
    us_timing timing = h->referee.stance.timing;
    for (size_t low = 0; h->path.count - low > 1;) {
        size_t middle = (low + h->path.count) / 2;
        replay(h, h->graph, timing, middle);
        *(is_trapped(h, h->audit.node, h->audit.referee.values) ? &h->path.count : &low) = middle;
    }
    /* To run out of time is the fault of whatever started the timer. */
    bool walks = h->path.count > 0 && h->path.of[h->path.count - 1].kind != US_MOVE_LINK;
    replay(h, h->graph, timing, h->path.count - walks);
    int late = walks ? starter_of_timer(h) : -1;
    replay(h, h->graph, timing, h->path.count);
    int entry = h->audit.node;
    bool is_new = h->standings[entry] != TRAP_ENTRY;
    h->standings[entry] = TRAP_ENTRY;
    bool learnt = entry != doubted && track_more(h, is_trapped);
    if (is_new)
        list_trap(h, cause_of(h, late));
    return is_new || learnt;
}

/* Returns whether anything was learnt. */
static bool examine(hunter *h, int node) {
    us_dijkstra_trace(&h->search, h->graph, h->doubts[node] - 1, h->moves, &h->path);
    if (!replay(h, h->graph, h->referee.stance.timing, h->path.count))
        return us_audit_refine(&h->audit, h->tracked);
    const uint16_t *values = h->audit.referee.values;
    if (can_finish(h, node, values))
        return track_more(h, can_finish);
    if (is_trapped(h, node, values))
        return find_fatal_move(h, node);
    for (int i = 0; i < h->puzzle->timed_count; i++)
        h->audit.blamed[h->puzzle->timed[i]] =
            values[h->puzzle->variables[h->puzzle->timed[i]].timer] > 0;
    return us_audit_refine(&h->audit, h->tracked);
}

/* Of the nodes in doubt, that which the search came to first; 0 if there is none. */
static int first_doubt(const hunter *h) {
    int first = 0;
    for (int node = 1; node < h->graph->size; node++)
        if (h->standings[node] == IN_DOUBT && h->doubts[node] &&
            (!first || h->search.labels.of[h->doubts[node] - 1].cost <
                           h->search.labels.of[h->doubts[first] - 1].cost))
            first = node;
    return first;
}

static void hunt(hunter *h) {
    for (int focus = 0;;) {
        explore(h);
        if (!us_spend(&h->budget, h->graph->size))
            return;
        for (int node = 1; node < h->graph->size; node++)
            if (h->standings[node] == IN_DOUBT && !h->doubts[node])
                h->standings[node] = SETTLED;
        if (focus && h->standings[focus] != IN_DOUBT &&
            h->search.labels.count > 8 * (size_t)h->graph->size && first_doubt(h)) {
            memset(h->tracked, 0, h->puzzle->variable_count * sizeof *h->tracked);
            focus = 0;
            continue;
        }
        for (;; h->traps->is_whole = false) {
            focus = h->standings[focus] == IN_DOUBT && focus ? focus : first_doubt(h);
            if (!focus || !us_spend(&h->budget, h->graph->size / 4))
                return;
            if (examine(h, focus))
                break;
            h->standings[focus] = SETTLED;
        }
    }
}

static bool hunt_on(const us_board *board, const us_graph *graph, us_traps *traps,
                    us_error *error) {
    const us_puzzle *p = &board->puzzle;
    hunter h = {board, p, graph, traps, {board->steps, false, error}, .sure = NULL};
    us_stance hopeful = {true, graph->is_exact ? US_CLOCKED : US_HURRIED, .skipped = {0}},
              sure = {.timing = US_CLOCKED};
    *traps = (us_traps){.is_whole = !p->long_timer};
    bool ok = (h.sure = us_solver_create(graph->is_exact ? graph : &board->sprints, sure, true,
                                         &h.budget)) &&
              (h.hopeful = us_solver_create(graph, hopeful, true, &h.budget)) &&
              us_prospect_start(&h.prospect, graph, &h.pool, &h.budget) &&
              us_referee_start(&h.referee, p, hopeful, &h.pool, error) &&
              us_audit_start(&h.audit, p, &h.pool, error) &&
              us_table_start(&h.states, p->state_size, &h.budget) &&
              us_dijkstra_start(&h.search, &h.budget) &&
              (h.tracked = US_NEW(&h.pool, bool, p->variable_count, error)) &&
              (h.wider = US_NEW(&h.pool, bool, p->variable_count, error)) &&
              (h.standings = US_NEW(&h.pool, uint8_t, graph->size, error)) &&
              (h.doubts = US_NEW(&h.pool, int, graph->size, error)) &&
              (h.moves = US_NEW(&h.pool, us_move, graph->most_moves, error)) &&
              (h.state = us_pool_alloc(&h.pool, 1, p->state_size, error));
    if (ok)
        hunt(&h);
    traps->is_whole &= h.budget.left >= 0;
    us_solver_free(h.sure);
    us_solver_free(h.hopeful);
    us_table_free(&h.states);
    us_dijkstra_free(&h.search);
    free(h.path.of);
    us_pool_free(&h.pool);
    return ok && !h.budget.failed;
}

bool us_find_traps(const us_board *board, us_traps *traps, us_error *error) {
    if (!hunt_on(board, &board->areas, traps, error))
        return false;
    if (traps->is_whole || !board->puzzle.timed_count || !board->blocks.is_exact)
        return true;
    /* Areas cannot tell whether there is time, so a small level is searched again on the clock. */
    us_traps clocked;
    bool ok = hunt_on(board, &board->blocks, &clocked, error),
         better = clocked.is_whole || clocked.count > traps->count;
    us_traps_free(better ? traps : &clocked);
    *traps = better ? clocked : *traps;
    return ok;
}

void us_traps_free(us_traps *traps) {
    for (int i = 0; i < US_MOST_TRAPS; i++)
        free(traps->paths[i].of);
    us_pool_free(&traps->pool);
}

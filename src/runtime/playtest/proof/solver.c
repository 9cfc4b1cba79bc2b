#include "runtime/playtest/proof/solver.h"

#include <stdlib.h>
#include <string.h>

/* What is remembered is dropped when it has taken so many bytes. */
enum { MOST_REMEMBERED = 32 << 20 };

/* In place of a move. */
enum { STAY = -1 };

/* A home in one state. */
typedef struct visit {
    int parent, call;
    us_proof_answer verdict;
} visit;

/* A move that is yet to be made. */
typedef struct task {
    int node, state, move, parent;
} task;

/* A move that a flood found. `next` is the one before it that has the same end, plus 1. */
typedef struct arc {
    int from, to, move, next;
    bool helps, harms;
} arc;

/* Each but the first is the number of the last flood or call of which it was true. */
typedef struct note {
    int last_arc;
    int ahead, home;
} note;

struct us_solver {
    const us_graph *graph;
    us_referee referee;
    us_prospect prospect;
    bool death_wins;
    us_budget *budget;

    us_table states;
    us_pages visited; /* By state and node: a visit, plus 1. */
    US_ARRAY(visit) visits;
    int call, flood;

    /* Moves that this call has not made in any state go first, and the latest of them. */
    US_ARRAY(task) fresh, stale;
    size_t next_stale;
    int *made; /* By move of the graph: the call. */

    US_ARRAY(arc) arcs;
    note *notes;
    int *queue;
    us_move *moves;
    uint16_t *state;
    bool *roamed; /* NULL unless it roams. */
    int unroamed;
    us_pool pool;
};

us_solver *us_solver_create(const us_graph *graph, us_stance stance, bool death_wins,
                            us_budget *budget) {
    const us_puzzle *puzzle = graph->places->puzzle;
    us_error *error = budget->error;
    us_solver *s = us_alloc(1, sizeof *s, error);
    stance.stepwise = graph->is_exact && us_timers_are_tangled(puzzle, NULL);
    if (s)
        *s = (us_solver){graph, .death_wins = death_wins, .budget = budget};
    if (s && us_referee_start(&s->referee, puzzle, stance, &s->pool, error) &&
        us_prospect_start(&s->prospect, graph, &s->pool, budget) &&
        us_table_start(&s->states, puzzle->state_size, budget) &&
        us_pages_start(&s->visited, budget) &&
        (s->made = US_NEW(&s->pool, int, graph->first[graph->size], error)) &&
        (s->notes = US_NEW(&s->pool, note, graph->size, error)) &&
        (s->queue = US_NEW(&s->pool, int, graph->size, error)) &&
        (s->moves = US_NEW(&s->pool, us_move, graph->most_moves, error)) &&
        (s->state = us_pool_alloc(&s->pool, 1, puzzle->state_size, error)))
        return s;
    budget->failed = true;
    us_solver_free(s);
    return NULL;
}

void us_solver_free(us_solver *s) {
    if (!s)
        return;
    us_table_free(&s->states);
    us_pages_free(&s->visited);
    free(s->visits.of);
    free(s->fresh.of);
    free(s->stale.of);
    free(s->arcs.of);
    us_pool_free(&s->pool);
    free(s);
}

static bool try_move(us_solver *s, int node, const uint16_t *values, const us_move *move) {
    us_referee_load(&s->referee, values);
    return us_referee_move(&s->referee, us_node_site(s->graph, node),
                           us_node_site(s->graph, move->to), move);
}

static const us_move *move_of(us_solver *s, int node, int index) {
    if (index < s->graph->first[node + 1] - s->graph->first[node])
        return &s->graph->moves[s->graph->first[node] + index];
    us_node_moves(s->graph, node, true, s->moves);
    return &s->moves[index];
}

static const visit *visit_at(us_solver *s, int state, int node) {
    int32_t number = *us_pages_at(&s->visited, state, node);
    return number && !s->budget->failed ? &s->visits.of[number - 1] : NULL;
}

static bool wins_at(us_solver *s, int state, int node) {
    if (s->roamed) {
        s->unroamed -= !s->roamed[node];
        s->roamed[node] = true;
        return s->unroamed == 0;
    }
    us_referee_load(&s->referee, us_table_record(&s->states, state));
    us_proof_answer finished = us_referee_is_finished(&s->referee, us_node_site(s->graph, node));
    const visit *known = visit_at(s, state, node);
    return finished == US_PROVED_YES || (finished == US_UNDECIDED && s->referee.stance.hopeful) ||
           (known && known->verdict == US_PROVED_YES);
}

/* Goes over the moves that do no harm, and lists all that it meets. Returns whether that wins. */
static bool flood(us_solver *s, int state, int first) {
    const uint16_t *values = us_table_record(&s->states, state);
    bool waits = us_first_timer(s->referee.puzzle, values) > 0;
    s->arcs.count = 0;
    s->notes[s->queue[0] = first] = (note){0, ++s->flood, 0};
    for (int i = 0, count = 1; i < count; i++) {
        int node = s->queue[i], move_count = us_node_moves(s->graph, node, waits, s->moves);
        us_spend(s->budget, 2 + 2 * move_count);
        if (wins_at(s, state, node))
            return true;
        for (const us_move *m = s->moves; m < s->moves + move_count; m++) {
            if (!try_move(s, node, values, m))
                continue;
            if (m->kind == US_MOVE_DIE && s->referee.puzzle->death_resets) {
                if (s->death_wins)
                    return true;
                continue;
            }
            note *end = &s->notes[m->to];
            if (!s->referee.harmed && end->ahead != s->flood)
                s->notes[s->queue[count++] = m->to] = (note){0, s->flood, 0};
            US_PUSH(s->budget, s->arcs,
                    (arc){node, m->to, (int)(m - s->moves), end->last_arc, s->referee.helped,
                          s->referee.harmed});
            end->last_arc = s->referee.harmed ? end->last_arc : (int)s->arcs.count;
        }
    }
    return false;
}

/* Home is what the flood reached, and can come back from. */
static void mark_home(us_solver *s, int state, int first) {
    s->notes[s->queue[0] = first].home = s->flood;
    for (int i = 0, count = 1; i < count && !s->budget->failed; i++) {
        *us_pages_at(&s->visited, state, s->queue[i]) = (int32_t)s->visits.count;
        for (int a = s->notes[s->queue[i]].last_arc; a; a = s->arcs.of[a - 1].next) {
            int from = s->arcs.of[a - 1].from;
            if (s->notes[from].home != s->flood)
                s->notes[s->queue[count++] = from].home = s->flood;
        }
    }
}

static bool stays_home(const us_solver *s, const arc *a) {
    return !a->harms && s->notes[a->from].home == s->flood && s->notes[a->to].home == s->flood;
}

/* Returns the state with all the help that lies at home. */
static int take_help(us_solver *s, int state) {
    size_t size = s->referee.puzzle->state_size;
    bool any = false;
    memcpy(s->state, us_table_record(&s->states, state), size);
    for (size_t i = 0; i < s->arcs.count; i++) {
        const arc *a = &s->arcs.of[i];
        if (!a->helps || !stays_home(s, a) ||
            !try_move(s, a->from, s->state, move_of(s, a->from, a->move)) || s->referee.harmed ||
            !s->referee.helped)
            continue;
        memcpy(s->state, s->referee.values, size);
        us_spend(s->budget, (int64_t)size / 64);
        any = true;
    }
    return any ? us_table_add(&s->states, s->state) : state;
}

static bool is_fresh(const us_solver *s, const task *t) {
    int index = s->graph->first[t->node] + t->move;
    return t->move == STAY || (index < s->graph->first[t->node + 1] && s->made[index] != s->call);
}

/* Leaving home is tried before harm. */
static void branch(us_solver *s, int state) {
    for (int harms = 1; harms >= 0; harms--)
        for (size_t i = s->arcs.count; i-- > 0;) {
            const arc *a = &s->arcs.of[i];
            task t = {a->from, state, a->move, (int)s->visits.count};
            if (a->harms != harms || s->notes[a->from].home != s->flood || stays_home(s, a))
                continue;
            us_spend(s->budget, 4);
            if (is_fresh(s, &t))
                US_PUSH(s->budget, s->fresh, t);
            else
                US_PUSH(s->budget, s->stale, t);
        }
}

static bool is_hopeless(us_solver *s, int state, int node) {
    const uint16_t *values = us_table_record(&s->states, state);
    /* On the clock each step is a state, and too many to look ahead from. */
    return !s->roamed &&
           !(s->referee.stance.timing == US_CLOCKED && us_first_timer(s->referee.puzzle, values)) &&
           !us_prospect_from(&s->prospect, node, values, s->referee.stance) &&
           !(s->prospect.died && s->death_wins);
}

/* Returns whether it wins. */
static bool expand(us_solver *s, int state, int node, int parent) {
    const visit *known = visit_at(s, state, node);
    if (known && known->verdict != US_PROVED_YES &&
        (known->verdict == US_PROVED_NO || known->call == s->call))
        return false;
    US_PUSH(s->budget, s->visits, (visit){parent, s->call, US_UNDECIDED});
    s->referee.passive = true;
    bool wins = flood(s, state, node);
    s->referee.passive = false;
    mark_home(s, state, node);
    int helped = wins ? state : take_help(s, state);
    if (helped != state)
        US_PUSH(s->budget, s->fresh, (task){node, helped, STAY, (int)s->visits.count});
    else if (!wins && !is_hopeless(s, state, node))
        branch(s, state);
    return wins;
}

static bool next_task(us_solver *s, task *t) {
    while (s->fresh.count > 0) {
        *t = s->fresh.of[--s->fresh.count];
        if (is_fresh(s, t)) {
            if (t->move != STAY)
                s->made[s->graph->first[t->node] + t->move] = s->call;
            return true;
        }
        US_PUSH(s->budget, s->stale, *t);
    }
    if (s->next_stale == s->stale.count)
        return false;
    *t = s->stale.of[s->next_stale++];
    return true;
}

static bool do_task(us_solver *s, task t) {
    if (t.move == STAY)
        return expand(s, t.state, t.node, t.parent);
    us_move move = *move_of(s, t.node, t.move);
    return try_move(s, t.node, us_table_record(&s->states, t.state), &move) &&
           expand(s, us_table_add(&s->states, s->referee.values), move.to, t.parent);
}

/* Against the player, a helpful variable that may have any value has its least. */
static int first_state(us_solver *s, int node, const uint16_t *values) {
    const us_puzzle *puzzle = s->referee.puzzle;
    memmove(s->state, values, puzzle->state_size);
    for (int i = 1; !s->referee.stance.hopeful && i < puzzle->variable_count; i++)
        if (s->state[i] == US_ANY_VALUE && us_is_helpful(&puzzle->variables[i]))
            s->state[i] = (uint16_t)puzzle->variables[i].start;
    us_spend(s->budget, 1 + puzzle->variable_count / 16);
    us_referee_load(&s->referee, s->state);
    us_referee_settle(&s->referee, us_node_site(s->graph, node));
    return us_table_add(&s->states, s->referee.values);
}

us_proof_answer us_solve(us_solver *s, int node, const uint16_t *values, int64_t most) {
    if (s->states.bytes.count + s->visited.values.count * sizeof(int32_t) > MOST_REMEMBERED) {
        us_table_clear(&s->states);
        us_pages_clear(&s->visited);
        s->visits.count = 0;
    }
    task t = {node, first_state(s, node, values), STAY, 0};
    const visit *known = visit_at(s, t.state, node);
    if (known && known->verdict != US_UNDECIDED)
        return known->verdict;
    int64_t last = US_MAX(s->budget->left - most, 0);
    size_t first = s->visits.count;
    s->call++;
    s->fresh.count = s->stale.count = s->next_stale = 0;
    do {
        if (s->budget->left < last || s->budget->failed)
            return US_UNDECIDED;
        if (do_task(s, t) && !s->budget->failed) {
            for (int v = (int)s->visits.count; v; v = s->visits.of[v - 1].parent)
                s->visits.of[v - 1].verdict = US_PROVED_YES;
            return US_PROVED_YES;
        }
    } while (next_task(s, &t));
    for (size_t v = first; v < s->visits.count; v++)
        s->visits.of[v].verdict = US_PROVED_NO;
    return s->budget->failed ? US_UNDECIDED : US_PROVED_NO;
}

us_proof_answer us_solve_level(us_solver *s) {
    us_referee_begin(&s->referee, s->graph, NULL);
    return us_solve(s, s->graph->start, s->referee.values, s->budget->left);
}

bool us_solver_roam(us_solver *s, bool *reached) {
    us_referee_begin(&s->referee, s->graph, NULL);
    us_prospect_from(&s->prospect, s->graph->start, s->referee.values, s->referee.stance);
    s->unroamed = s->prospect.node_count;
    s->roamed = memset(reached, 0, s->graph->size * sizeof *reached);
    bool whole = us_solve_level(s) != US_UNDECIDED;
    if (!whole)
        memcpy(reached, s->prospect.reached, s->graph->size * sizeof *reached);
    return whole;
}

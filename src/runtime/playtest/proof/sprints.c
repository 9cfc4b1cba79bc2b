#include "runtime/playtest/proof/sprints.h"

#include "runtime/base/sort.h"
#include "runtime/playtest/proof/dijkstra.h"

#include <stdlib.h>
#include <string.h>

/* Longer than any timer. A cost is the ticks so far, and this for each other lock on the way. */
enum { FOREVER = 1 << 17, MOST_OTHER_LOCKS = 3 };

/* A place at which a move between areas starts a timer. */
typedef struct seed {
    int move, area, place, after;
} seed;

typedef struct edge {
    int from;
    us_move move;
} edge;

typedef struct planner {
    const us_graph *areas;
    us_graph fine;
    const us_puzzle *puzzle;
    us_budget *budget;
    US_ARRAY(seed) seeds;
    US_ARRAY(edge) edges;
    US_ARRAY(int32_t) places; /* By node. */
    us_move *moves, *room;

    /* Of one source of sprints. */
    us_dijkstra search;
    bool *started; /* By variable. */
    bool *wanted;  /* By move between areas: whether a sprint is yet to end with it. */
    int root;
    US_ARRAY(int32_t) nodes; /* By label: that of its sprint, or 0. */
    US_ARRAY(int32_t) trail;
} planner;

/* The ticks of the longest timer that a move starts, or 0. Flags the variables in `started`. */
static int timers_of(const planner *p, const us_site *from, const us_site *to, const us_move *move,
                     bool *started) {
    int most = 0;
    for (int i = 0; i < to->count; i++) {
        const us_rule *rule = &p->puzzle->rules[to->marks[i] / 2];
        bool works = move->kind == US_MOVE_PRESS
                         ? rule->kind == US_ON_PRESS
                         : rule->kind != US_ON_PRESS && move->kind != US_MOVE_DIE && from != to &&
                               !us_site_has(from, to->marks[i]);
        for (int c = 0; works && c < rule->change_count; c++) {
            most = US_MAX(most, rule->changes[c].ticks);
            if (started && rule->changes[c].ticks > 0)
                started[rule->changes[c].variable] = true;
        }
    }
    return most;
}

/* The move between areas that one between places is part of; -1 if it stays within one. */
static int area_move_of(const planner *p, int place, const us_move *move) {
    const us_graph *g = p->areas;
    int from = us_node_at(g, place), to = us_node_at(g, move->to);
    for (int i = g->first[from];
         (from != to || move->kind == US_MOVE_PRESS) && i < g->first[from + 1]; i++)
        if (g->moves[i].to == to && us_moves_are_alike(&g->moves[i], move))
            return i;
    return -1;
}

static int by_move(const void *one, const void *other) {
    const seed *a = one, *b = other;
    return a->move != b->move     ? a->move - b->move
           : a->place != b->place ? a->place - b->place
                                  : a->after - b->after;
}

static void find_seeds(planner *p) {
    for (int place = 1; place < p->fine.size; place++) {
        int count =
            p->fine.places->grid.open[place] ? us_node_moves(&p->fine, place, false, p->moves) : 0;
        for (const us_move *m = p->moves; m < p->moves + count; m++)
            if (timers_of(p, us_node_site(&p->fine, place), us_node_site(&p->fine, m->to), m, NULL))
                US_PUSH(p->budget, p->seeds,
                        (seed){area_move_of(p, place, m), us_node_at(p->areas, place), m->to,
                               m->after});
    }
    if (p->seeds.count > 0)
        us_stable_sort(p->seeds.of, p->seeds.count, sizeof(seed), by_move);
}

enum { BY_TIMER = 1, BY_OTHER = 2 };

static int barred_by(const planner *p, int lock) {
    const us_lock *own = &p->puzzle->locks[lock];
    for (int i = 0; i < own->condition_count; i++)
        if (p->started[own->conditions[i].counter])
            return BY_TIMER;
    return lock ? BY_OTHER : 0;
}

/* The kinds of lock that stand in a move's way. */
static int bars_of(const planner *p, const us_site *from, const us_site *to, const us_move *move) {
    int bars = barred_by(p, move->lock) | (to->kinds >> US_RULE_DEADLY & 1) * BY_OTHER;
    for (int i = 0; from != to && i < to->count; i++) {
        const us_rule *rule = &p->puzzle->rules[to->marks[i] / 2];
        if (rule->kind == US_RULE_DOOR && !us_site_has(from, to->marks[i]))
            bars |= barred_by(p, rule->lock);
    }
    return bars;
}

/* Makes a node at the end of a move. From there the player may stop, or press what is at hand. */
static int add_node(planner *p, int from, us_move move) {
    int node = (int)p->places.count, area = us_node_at(p->areas, move.to);
    US_PUSH(p->budget, p->places, move.to);
    if (us_node_site(p->areas, area)->kinds >> US_ON_PRESS & 1)
        US_PUSH(p->budget, p->edges, (edge){node, {node, .kind = US_MOVE_PRESS}});
    US_PUSH(p->budget, p->edges, (edge){node, {area, .after = FOREVER, .kind = US_MOVE_WALK}});
    move.to = node;
    US_PUSH(p->budget, p->edges, (edge){from, move});
    return node;
}

/* Adds the nodes of the way to a label that no sprint has yet, and of one more move from it. */
static void add_sprint(planner *p, int label, us_move last) {
    const us_node_label *all = p->search.labels.of;
    while (p->nodes.count < p->search.labels.count && !p->budget->failed)
        US_PUSH(p->budget, p->nodes, 0);
    p->trail.count = 0;
    int at = label;
    for (; !p->budget->failed && all[at].parent >= 0 && !p->nodes.of[at]; at = all[at].parent)
        if (us_node_at(p->areas, all[at].node) != us_node_at(p->areas, all[all[at].parent].node))
            US_PUSH(p->budget, p->trail, at);
    if (p->budget->failed)
        return;
    int node = all[at].parent < 0 ? p->root : p->nodes.of[at],
        since = all[at].parent < 0 ? 0 : (int)(all[at].cost % FOREVER);
    while (p->trail.count > 0) {
        at = p->trail.of[--p->trail.count];
        const us_node_label *parent = &all[all[at].parent];
        us_node_moves(&p->fine, parent->node, false, p->room);
        us_move move = p->room[all[at].move];
        move.before += (int)(parent->cost % FOREVER) - since;
        node = p->nodes.of[at] = add_node(p, node, move);
        since = (int)(all[at].cost % FOREVER);
    }
    last.before += (int)(all[label].cost % FOREVER) - since;
    add_node(p, node, last);
}

/* Returns how many sprints it ends. */
static int expand(planner *p, int at, int ticks) {
    us_node_label from = p->search.labels.of[at];
    int count = us_node_moves(&p->fine, from.node, false, p->moves), ended = 0;
    for (int i = 0; i < count; i++) {
        const us_move *m = &p->moves[i];
        int between = area_move_of(p, from.node, m), time = (int)(from.cost % FOREVER) + m->before;
        if (m->kind > US_MOVE_LINK || time >= ticks || (between < 0 && (m->lock || m->unless)))
            continue;
        if (between >= 0 && p->wanted[between]) {
            p->wanted[between] = false;
            add_sprint(p, at, *m);
            ended++;
        }
        int bars = between < 0 ? 0
                               : bars_of(p, us_node_site(&p->fine, from.node),
                                         us_node_site(&p->fine, m->to), m);
        uint32_t cost = from.cost + m->before + m->after + (bars & BY_OTHER ? FOREVER : 0);
        if (time + m->after < ticks && cost / FOREVER <= MOST_OTHER_LOCKS)
            us_dijkstra_offer(&p->search, (us_node_label){m->to, 0, cost, 0, at, i, 0});
    }
    return ended;
}

/* From the seeds of one move between areas. */
static void plan(planner *p, const seed *first, const seed *end, int64_t steps) {
    const us_graph *g = p->areas;
    us_move start = g->moves[first->move];
    memset(p->started, 0, p->puzzle->variable_count * sizeof *p->started);
    int ticks = timers_of(p, us_node_site(g, first->area), us_node_site(g, start.to), &start,
                          p->started),
        left = 0;
    for (int node = 1; node < g->size; node++)
        for (int i = g->first[node]; i < g->first[node + 1]; i++)
            left += p->wanted[i] =
                g->moves[i].kind <= US_MOVE_LINK &&
                bars_of(p, us_node_site(g, node), us_node_site(g, g->moves[i].to), &g->moves[i]) &
                    BY_TIMER;
    us_spend(p->budget, g->first[g->size]);
    start.to = first->place;
    start.before = FOREVER;
    start.after = 0;
    p->root = add_node(p, first->area, start);
    p->nodes.count = 0;
    us_dijkstra_clear(&p->search);
    for (const seed *s = first; s < end; s++)
        if (s->after < ticks)
            us_dijkstra_offer(&p->search, (us_node_label){s->place, 0, s->after, 0, -1, 0, 0});
    int64_t last = p->budget->left - steps;
    for (int at; left > 0 && p->budget->left > last && (at = us_dijkstra_next(&p->search)) >= 0;)
        left -= expand(p, at, ticks);
}

/* A counting sort of the edges, after the areas' own moves. */
static bool assemble(const planner *p, us_graph *g, us_pool *pool, us_error *error) {
    *g = *p->areas;
    g->size = (int)p->places.count;
    if (!(g->place_of = us_pool_copy(pool, p->places.of, g->size, sizeof(int32_t), error)) ||
        !(g->first = US_NEW(pool, int32_t, g->size + 2, error)) ||
        !(g->moves = US_NEW(pool, us_move, p->edges.count, error)))
        return false;
    for (size_t i = 0; i < p->edges.count; i++)
        g->first[p->edges.of[i].from + 2]++;
    for (int node = 2; node < g->size + 2; node++) {
        g->most_moves = US_MAX(g->most_moves, g->first[node] + p->puzzle->timed_count + 1);
        g->first[node] += g->first[node - 1];
    }
    for (size_t i = 0; i < p->edges.count; i++)
        g->moves[g->first[p->edges.of[i].from + 1]++] = p->edges.of[i].move;
    return true;
}

static void plan_all(planner *p) {
    const us_graph *g = p->areas;
    for (int node = 0; node < g->size; node++) {
        US_PUSH(p->budget, p->places, g->place_of[node]);
        for (int i = g->first[node]; i < g->first[node + 1]; i++) {
            us_move move = g->moves[i];
            move.before = move.after = FOREVER;
            US_PUSH(p->budget, p->edges, (edge){node, move});
        }
    }
    find_seeds(p);
    int sources = 0;
    for (size_t i = 0; i < p->seeds.count; i++)
        sources += i == 0 || p->seeds.of[i].move != p->seeds.of[i - 1].move;
    for (size_t first = 0, end = 0; first < p->seeds.count && us_spend(p->budget, 0); first = end) {
        while (end < p->seeds.count && p->seeds.of[end].move == p->seeds.of[first].move)
            end++;
        /* Most take far less than their share of the budget. */
        plan(p, p->seeds.of + first, p->seeds.of + end, 2 * p->budget->left / (1 + sources--));
    }
}

bool us_sprints_create(us_graph *sprints, const us_graph *areas, us_pool *pool, us_budget *budget) {
    us_error *error = budget->error;
    us_pool scratch = {0};
    planner p = {areas, us_graph_of(areas->places), areas->places->puzzle, budget, .root = 0};
    bool ok = us_dijkstra_start(&p.search, budget) &&
              (p.moves = US_NEW(&scratch, us_move, p.fine.most_moves, error)) &&
              (p.room = US_NEW(&scratch, us_move, p.fine.most_moves, error)) &&
              (p.started = US_NEW(&scratch, bool, p.puzzle->variable_count, error)) &&
              (p.wanted = US_NEW(&scratch, bool, areas->first[areas->size], error));
    if (ok)
        plan_all(&p);
    ok = ok && !budget->failed && assemble(&p, sprints, pool, error);
    us_dijkstra_free(&p.search);
    free(p.seeds.of);
    free(p.edges.of);
    free(p.places.of);
    free(p.nodes.of);
    free(p.trail.of);
    us_pool_free(&scratch);
    return ok;
}

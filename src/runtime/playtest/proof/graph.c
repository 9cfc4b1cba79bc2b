#include "runtime/playtest/proof/graph.h"

#include <stdlib.h>
#include <string.h>

typedef struct builder {
    us_graph *graph;
    int side;
    int32_t *members; /* The finer nodes, by node. */
    int member_count;
    us_move *buffer;
    US_ARRAY(int32_t) middles;
    us_moves moves;
    us_table alike; /* Its numbers are those of the moves. */
    us_budget budget;
} builder;

us_graph us_graph_of(const us_places *places) {
    return (us_graph){places, (int)us_grid_size(&places->grid), places->start,
                      places->most_moves + places->puzzle->timed_count + 1, .is_exact = true};
}

int us_node_at(const us_graph *graph, int place) {
    int node = graph->finer && graph->finer->finer ? graph->finer->node_of[place] : place;
    return graph->finer ? graph->node_of[node] : node;
}

int us_node_moves(const us_graph *graph, int node, bool waits, us_move *moves) {
    int count = graph->finer ? graph->first[node + 1] - graph->first[node]
                             : us_place_moves(graph->places, node, moves);
    if (graph->finer)
        memcpy(moves, graph->moves + graph->first[node], count * sizeof *moves);
    for (int i = -1; waits && i < graph->places->puzzle->timed_count; i++)
        moves[count++] = (us_move){node, .kind = US_MOVE_WAIT, .which = (int16_t)i};
    return count;
}

static us_cell cell_of(const us_graph *graph, int node) {
    return us_grid_cell(&graph->places->grid, us_node_place(graph, node));
}

/* The place of the member that is nearest to the mean of those from `first` on. */
static int middle_of(const builder *b, int first) {
    const us_graph *finer = b->graph->finer;
    int64_t x = 0, y = 0, least = INT64_MAX, count = b->member_count - first;
    for (int i = first; i < b->member_count; i++) {
        x += cell_of(finer, b->members[i]).x;
        y += cell_of(finer, b->members[i]).y;
    }
    int middle = 0;
    for (int i = first; i < b->member_count; i++) {
        us_cell cell = cell_of(finer, b->members[i]);
        int64_t off = llabs(cell.x * count - x) + llabs(cell.y * count - y);
        middle = off < least ? b->members[i] : middle;
        least = US_MIN(off, least);
    }
    return us_node_place(finer, middle);
}

static void gather(builder *b, int seed) {
    us_graph *g = b->graph;
    const us_site *site = us_node_site(g->finer, seed);
    us_cell corner = cell_of(g->finer, seed);
    if (b->side)
        corner = (us_cell){corner.x / b->side * b->side, corner.y / b->side * b->side};
    int first = b->member_count;
    g->node_of[b->members[b->member_count++] = seed] = g->size;
    for (int i = first; i < b->member_count; i++) {
        int count = us_node_moves(g->finer, b->members[i], false, b->buffer);
        for (const us_move *m = b->buffer; m < b->buffer + count; m++) {
            if (m->kind != US_MOVE_WALK || g->node_of[m->to] ||
                us_node_site(g->finer, m->to) != site)
                continue;
            us_cell cell = cell_of(g->finer, m->to);
            if (!b->side || (cell.x >= corner.x && cell.x < corner.x + b->side &&
                             cell.y >= corner.y && cell.y < corner.y + b->side))
                g->node_of[b->members[b->member_count++] = m->to] = g->size;
        }
    }
    US_PUSH(&b->budget, b->middles, middle_of(b, first));
    g->size++;
}

/* It goes from middle to middle. Of moves that differ in no other way, the shortest is kept. */
static void add_move(builder *b, int from, us_move move) {
    const us_graph *g = b->graph;
    int node = g->node_of[from], to = g->node_of[move.to];
    if (move.kind == US_MOVE_WALK) {
        move.length = move.before = us_places_apart(g->places, g->place_of[node], g->place_of[to]);
    } else if (move.kind == US_MOVE_LINK) {
        int there = us_places_apart(g->places, g->place_of[node], us_node_place(g->finer, from)),
            on = us_places_apart(g->places, us_node_place(g->finer, move.to), g->place_of[to]);
        move.length += there + on;
        move.before += there;
        move.after += on;
    }
    move.to = to;
    size_t number = (size_t)us_table_add(
        &b->alike, (int32_t[]){node, to, move.lock, move.unless, move.kind, 0});
    if (number == b->moves.count)
        US_PUSH(&b->budget, b->moves, move);
    else if (!b->budget.failed &&
             move.length + move.after < b->moves.of[number].length + b->moves.of[number].after)
        b->moves.of[number] = move;
}

static void link_nodes(builder *b) {
    us_graph *g = b->graph;
    int most = 0;
    for (int i = 0; i < b->member_count && !b->budget.failed; i++) {
        int from = b->members[i], node = g->node_of[from],
            count = us_node_moves(g->finer, from, false, b->buffer);
        for (const us_move *m = b->buffer; m < b->buffer + count; m++)
            if (m->kind > US_MOVE_LINK || g->node_of[m->to] != node)
                add_move(b, from, *m);
        g->first[node + 1] = (int32_t)b->moves.count;
        most = US_MAX(most, g->first[node + 1] - g->first[node]);
    }
    g->most_moves = most + g->places->puzzle->timed_count + 1;
}

bool us_graph_coarsen(us_graph *g, const us_graph *finer, int side, us_pool *pool,
                      us_error *error) {
    *g = (us_graph){finer->places, 1, .is_exact = side == 1, .finer = finer};
    us_pool scratch = {0};
    builder b = {g, side, .budget.error = error};
    bool ok = us_table_start(&b.alike, 6 * sizeof(int32_t), &b.budget) &&
              (g->node_of = US_NEW(pool, int32_t, finer->size, error)) &&
              (b.members = US_NEW(&scratch, int32_t, finer->size, error)) &&
              (b.buffer = US_NEW(&scratch, us_move, finer->most_moves, error));
    US_PUSH(&b.budget, b.middles, 0);
    for (int node = 1; ok && node < finer->size; node++)
        if (!g->node_of[node] && (finer->finer || finer->places->grid.open[node]))
            gather(&b, node);
    ok = ok && !b.budget.failed &&
         (g->place_of = us_pool_copy(pool, b.middles.of, g->size, sizeof(int32_t), error)) &&
         (g->first = US_NEW(pool, int32_t, g->size + 1, error));
    if (ok) {
        g->start = g->node_of[finer->start];
        link_nodes(&b);
    }
    ok = ok && !b.budget.failed &&
         (g->moves = us_pool_copy(pool, b.moves.of, b.moves.count, sizeof(us_move), error));
    free(b.middles.of);
    free(b.moves.of);
    us_table_free(&b.alike);
    us_pool_free(&scratch);
    return ok;
}

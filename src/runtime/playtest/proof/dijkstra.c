#include "runtime/playtest/proof/dijkstra.h"

#include <stdlib.h>

/* What keeping a label costs of a budget. */
enum { LABEL_STEPS = 4 };

bool us_dijkstra_start(us_dijkstra *search, us_budget *budget) {
    *search = (us_dijkstra){.budget = budget};
    return us_pages_start(&search->latest, budget);
}

void us_dijkstra_free(us_dijkstra *search) {
    free(search->labels.of);
    free(search->heap.of);
    us_pages_free(&search->latest);
}

void us_dijkstra_clear(us_dijkstra *search) {
    search->labels.count = search->heap.count = 0;
    us_pages_clear(&search->latest);
}

void us_dijkstra_seed(us_dijkstra *search, int node, int layer, int spare) {
    us_dijkstra_clear(search);
    us_dijkstra_offer(search, (us_node_label){node, layer, 0, spare, -1, 0, 0});
}

void us_dijkstra_offer(us_dijkstra *search, us_node_label label) {
    if (!US_ROOM(search->budget, search->labels, 1) || !US_ROOM(search->budget, search->heap, 1))
        return;
    int32_t *latest = us_pages_at(&search->latest, label.layer, label.node);
    for (int i = search->budget->failed ? 0 : *latest; i; i = search->labels.of[i - 1].next) {
        us_node_label *other = &search->labels.of[i - 1];
        if (other->cost <= label.cost && other->spare >= label.spare)
            return;
        /* One that is bettered is passed over when its turn comes. */
        if (other->cost > label.cost && other->spare <= label.spare)
            other->spare = -1;
        us_spend(search->budget, 1);
    }
    label.next = *latest;
    search->labels.of[search->labels.count++] = label;
    *latest = (int32_t)search->labels.count;
    us_spend(search->budget, LABEL_STEPS);
    /* Among equals the latest goes first, as it is likely to be the furthest along. */
    uint64_t key = (uint64_t)label.cost << 32 | (UINT32_MAX - (uint32_t)*latest);
    size_t at = search->heap.count++;
    for (; at > 0 && key < search->heap.of[(at - 1) / 2]; at = (at - 1) / 2)
        search->heap.of[at] = search->heap.of[(at - 1) / 2];
    search->heap.of[at] = key;
}

int us_dijkstra_next(us_dijkstra *search) {
    while (search->heap.count > 0 && us_spend(search->budget, 1)) {
        uint64_t *heap = search->heap.of, first = heap[0], last = heap[--search->heap.count];
        size_t at = 0;
        for (size_t child = 1; child < search->heap.count; at = child, child = 2 * at + 1) {
            child += child + 1 < search->heap.count && heap[child + 1] < heap[child];
            if (last <= heap[child])
                break;
            heap[at] = heap[child];
        }
        heap[at] = last;
        int label = (int)(UINT32_MAX - (uint32_t)first) - 1;
        if (search->labels.of[label].spare >= 0)
            return label;
    }
    return -1;
}

void us_dijkstra_trace(const us_dijkstra *search, const us_graph *graph, int label, us_move *room,
                       us_moves *path) {
    const us_node_label *all = search->labels.of;
    size_t count = path->count = 0;
    for (int at = label; all[at].parent >= 0; at = all[at].parent)
        count++;
    if (!US_ROOM(search->budget, *path, count))
        return;
    path->count = count;
    for (int at = label; all[at].parent >= 0; at = all[at].parent) {
        us_node_moves(graph, all[all[at].parent].node, true, room);
        path->of[--count] = room[all[at].move];
    }
}

/* To the next finer graph. A layer is how many of the coarse moves have been made. */
static bool follow_once(const us_graph *graph, us_moves *path, us_dijkstra *search,
                        us_move *moves) {
    us_dijkstra_seed(search, graph->finer->start, 0, 0);
    for (int at; (at = us_dijkstra_next(search)) >= 0;) {
        us_node_label from = search->labels.of[at];
        if ((size_t)from.layer == path->count) {
            us_dijkstra_trace(search, graph->finer, at, moves, path);
            return !search->budget->failed;
        }
        const us_move *next = &path->of[from.layer];
        int count = us_node_moves(graph->finer, from.node, next->kind == US_MOVE_WAIT, moves);
        for (int i = 0; i < count; i++) {
            const us_move *m = &moves[i];
            bool advances = graph->node_of[m->to] == next->to && us_moves_are_alike(m, next);
            if (advances || (m->kind <= US_MOVE_LINK && !m->lock && !m->unless &&
                             graph->node_of[m->to] == graph->node_of[from.node]))
                us_dijkstra_offer(search, (us_node_label){m->to, from.layer + advances,
                                                          from.cost + m->length, 0, at, i, 0});
        }
    }
    return false;
}

bool us_follow(const us_graph *graph, us_moves *path, us_budget *budget) {
    us_dijkstra search;
    bool ok = us_dijkstra_start(&search, budget);
    for (; ok && graph->finer; graph = graph->finer) {
        us_move *moves = us_alloc(graph->finer->most_moves, sizeof *moves, budget->error);
        budget->failed |= !moves;
        ok = moves && follow_once(graph, path, &search, moves);
        free(moves);
    }
    us_dijkstra_free(&search);
    return ok;
}

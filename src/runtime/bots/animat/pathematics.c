#include "runtime/bots/animat/pathematics.h"

#include "runtime/base/maths.h"

#include <string.h>

bool us_pathematics_create(us_paths_tree *t, const us_node *nodes, int capacity, us_pool *pool,
                           us_error *error) {
    *t = (us_paths_tree){.nodes = nodes, .root = US_NO_NODE};
    return (t->distance = US_NEW(pool, int32_t, capacity, error)) &&
           (t->parent = US_NEW(pool, uint16_t, capacity, error)) &&
           (t->step = US_NEW(pool, uint16_t, capacity, error)) &&
           (t->heap = US_NEW(pool, uint16_t, capacity, error)) &&
           (t->place = US_NEW(pool, uint16_t, capacity, error)) &&
           (t->stack = US_NEW(pool, uint16_t, capacity, error)) &&
           (t->mark = US_NEW(pool, uint8_t, capacity, error));
}

static void extend(us_paths_tree *t, int count) {
    for (; t->count < count; t->count++) {
        t->distance[t->count] = US_UNREACHED;
        t->parent[t->count] = t->place[t->count] = US_NO_NODE;
    }
}

void us_pathematics_reset(us_paths_tree *t, int count) {
    t->count = t->queued = t->cursor = t->quiet = 0;
    t->root = US_NO_NODE;
    extend(t, count);
}

static void put(us_paths_tree *t, int at, int node) {
    t->heap[at] = (uint16_t)node;
    t->place[node] = (uint16_t)at;
}

static void sink(us_paths_tree *t, int at, int node) {
    for (int child; (child = 2 * at + 1) < t->queued; at = child) {
        child +=
            child + 1 < t->queued && t->distance[t->heap[child + 1]] < t->distance[t->heap[child]];
        if (t->distance[t->heap[child]] >= t->distance[node])
            break;
        put(t, at, t->heap[child]);
    }
    put(t, at, node);
}

static void enqueue(us_paths_tree *t, int node) {
    int at = t->place[node] == US_NO_NODE ? t->queued++ : t->place[node];
    for (; at > 0 && t->distance[t->heap[(at - 1) / 2]] > t->distance[node]; at = (at - 1) / 2)
        put(t, at, t->heap[(at - 1) / 2]);
    put(t, at, node);
}

static int dequeue(us_paths_tree *t) {
    int node = t->heap[0];
    if (--t->queued > 0)
        sink(t, 0, t->heap[t->queued]);
    t->place[node] = US_NO_NODE;
    return node;
}

static void adopt(us_paths_tree *t, int node, int parent) {
    int cost = parent == US_NO_NODE ? US_BARRED : us_link_cost(&t->nodes[parent], node);
    t->parent[node] = (uint16_t)(cost == US_BARRED ? US_NO_NODE : parent);
    t->step[node] = (uint16_t)cost;
}

/* The chain from the new root to the old is turned about, so every other chain stays a path. */
void us_pathematics_root(us_paths_tree *t, int root) {
    if (root == t->root)
        return;
    for (int node = root, below = US_NO_NODE; node != US_NO_NODE;) {
        int above = t->parent[node];
        adopt(t, node, below);
        below = node;
        node = above;
    }
    t->root = root;
    t->stale = true;
}

void us_pathematics_touch(us_paths_tree *t, int node) {
    extend(t, node + 1);
    int parent = t->parent[node], step = t->step[node];
    adopt(t, node, parent);
    t->stale |= parent != US_NO_NODE && t->step[node] > step;
    t->quiet = 0;
    enqueue(t, node);
}

static void enqueue_neighbours(us_paths_tree *t, int node) {
    for (int slot = 0; slot < US_LINKS; slot++) {
        int other = t->nodes[node].to[slot];
        if (other != US_NO_NODE && t->place[other] == US_NO_NODE)
            put(t, t->queued++, other);
    }
}

/*
 * The maintenance pass (8.3). The thesis adds one offset to every estimate, which leaves all that
 * lie ahead too high. Summing the chains afresh costs as little, and leaves none above its chain.
 */
static void maintain(us_paths_tree *t) {
    memset(t->mark, 0, (size_t)t->count);
    for (int first = 0; first < t->count; first++) {
        int depth = 0, node = first;
        for (; node != US_NO_NODE && !t->mark[node]; node = t->parent[node])
            t->stack[depth++] = (uint16_t)node;
        int32_t sum = node == US_NO_NODE ? US_UNREACHED : t->distance[node];
        while (depth > 0) {
            node = t->stack[--depth];
            sum = node == t->root ? 0 : US_MIN(sum + t->step[node], US_UNREACHED);
            if (sum == US_UNREACHED && t->distance[node] < US_UNREACHED)
                enqueue_neighbours(t, node);
            if (sum == US_UNREACHED)
                t->parent[node] = US_NO_NODE;
            if (sum <= t->near && t->place[node] == US_NO_NODE)
                put(t, t->queued++, node);
            t->distance[node] = sum;
            t->mark[node] = 1;
        }
    }
    for (int at = t->queued / 2 - 1; at >= 0; at--)
        sink(t, at, t->heap[at]);
    t->stale = false;
    t->quiet = 0;
}

static void correct(us_paths_tree *t, int node) {
    const us_node *links = &t->nodes[node];
    for (int slot = 0; slot < US_LINKS; slot++) {
        int to = links->to[slot], cost = links->cost[slot];
        if (to == US_NO_NODE || cost == US_BARRED || t->distance[node] + cost >= t->distance[to])
            continue;
        t->distance[to] = t->distance[node] + cost;
        t->parent[to] = (uint16_t)node;
        t->step[to] = (uint16_t)cost;
        t->quiet = 0;
        enqueue(t, to);
    }
}

/* Corrections spread nearest first. A sweep, in place of the thesis's random picks, takes every
 * third turn: it finds where two branches meet far off, and it tells when nothing is left. */
void us_pathematics_think(us_paths_tree *t, int budget) {
    if (t->stale)
        maintain(t);
    for (; budget > 0 && !us_pathematics_settled(t); budget--) {
        if (t->queued > 0 && budget % 3 != 0) {
            correct(t, dequeue(t));
            continue;
        }
        t->cursor = t->cursor + 1 < t->count ? t->cursor + 1 : 0;
        t->quiet++;
        correct(t, t->cursor);
    }
}

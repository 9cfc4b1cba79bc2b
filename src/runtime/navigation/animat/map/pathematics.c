#include "runtime/navigation/animat/map/pathematics.h"

#include "runtime/base/maths.h"

#include <assert.h>
#include <string.h>

enum { MOST_RAISED = 16 };

bool us_pathematics_create(us_paths_tree *t, const us_node *nodes, int capacity, us_pool *pool,
                           us_error *error) {
    *t = (us_paths_tree){.nodes = nodes, .root = US_NO_NODE};
    return (t->distance = US_NEW(pool, int32_t, capacity, error)) &&
           (t->parent = US_NEW(pool, uint16_t, capacity, error)) &&
           (t->step = US_NEW(pool, uint16_t, capacity, error)) &&
           (t->heap = US_NEW(pool, uint16_t, capacity, error)) &&
           (t->place = US_NEW(pool, uint16_t, capacity, error)) &&
           (t->order = US_NEW(pool, uint16_t, capacity, error)) &&
           (t->stack = US_NEW(pool, uint16_t, capacity, error)) &&
           (t->mark = US_NEW(pool, uint8_t, capacity, error));
}

static void extend(us_paths_tree *t, int count) {
    for (; t->count < count; t->count++) {
        t->distance[t->count] = US_UNREACHED;
        t->order[t->count] = (uint16_t)t->count;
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
    assert(at < t->queued && t->queued <= t->count);
    for (; at > 0 && t->distance[t->heap[(at - 1) / 2]] > t->distance[node]; at = (at - 1) / 2)
        put(t, at, t->heap[(at - 1) / 2]);
    put(t, at, node);
}

static int dequeue(us_paths_tree *t) {
    assert(t->queued > 0);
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
    assert(root >= 0 && root < t->count);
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

/* For a node whose estimate has risen far, or is near the root or out of its reach. */
static void reconsider(us_paths_tree *t, int node, int32_t sum, int *raised) {
    /* Just past a link that has shut, a way round is likeliest to be found. */
    if (sum == US_UNREACHED ? t->distance[node] < sum
                            : sum - t->distance[node] > 2 * t->near && (*raised)++ < MOST_RAISED)
        enqueue_neighbours(t, node);
    if (sum == US_UNREACHED)
        t->parent[node] = US_NO_NODE;
    if (sum <= t->near && t->place[node] == US_NO_NODE)
        put(t, t->queued++, node);
}

/*
 * The maintenance pass (8.3). The thesis adds one offset to every estimate, which leaves all that
 * lie ahead too high. Summing the chains afresh costs as little, and leaves none above its chain.
 */
static void maintain(us_paths_tree *t) {
    const uint16_t *order = t->order, *parent = t->parent, *step = t->step;
    uint16_t *summed = t->stack;
    uint8_t *mark = t->mark;
    int32_t *distance = t->distance, near = t->near;
    int count = t->count, root = t->root, raised = 0;
    us_prefetch(parent, (size_t)count * sizeof *parent);
    us_prefetch(step, (size_t)count * sizeof *step);
    us_prefetch(distance, (size_t)count * sizeof *distance);
    memset(mark, 0, (size_t)count);
    /* A node whose parent is not summed yet waits on a stack at the far end of the array. The order
     * of the last pass puts most parents first, so few wait. */
    for (int i = 0, done = 0, waiting = count; done < count;) {
        int node = waiting < count ? summed[waiting++] : order[i++];
        if (mark[node])
            continue;
        for (; parent[node] != US_NO_NODE && !mark[parent[node]]; node = parent[node])
            summed[--waiting] = (uint16_t)node;
        int32_t sum = parent[node] != US_NO_NODE ? distance[parent[node]] + step[node]
                      : node == root             ? 0
                                                 : US_UNREACHED;
        if (sum <= near || sum >= US_UNREACHED || sum - distance[node] > 2 * near)
            reconsider(t, node, sum = US_MIN(sum, US_UNREACHED), &raised);
        distance[node] = sum;
        mark[node] = 1;
        summed[done++] = (uint16_t)node;
    }
    t->stack = t->order;
    t->order = summed;
    for (int at = t->queued / 2 - 1; at >= 0; at--)
        sink(t, at, t->heap[at]);
    t->stale = false;
    t->quiet = 0;
}

/* Far off, a gain is left to run down the existing chains in the next maintenance, which is far
 * cheaper than the heap. A large one calls for that at once. */
static void correct(us_paths_tree *t, int node) {
    const us_node *links = &t->nodes[node];
    int32_t own = t->distance[node];
    for (int slot = 0; slot < US_LINKS; slot++) {
        /* Without a branch for a slot that is empty: a node never gains by a link to itself. */
        int cost = links->cost[slot], to = cost == US_BARRED ? node : links->to[slot];
        int32_t old = t->distance[to], gain = old - own - cost;
        if (gain <= 0)
            continue;
        bool adopted = t->parent[to] != node;
        t->distance[to] = own + cost;
        t->parent[to] = (uint16_t)node;
        t->step[to] = (uint16_t)cost;
        t->quiet = 0;
        t->stale |= adopted && gain > 4 * t->near && old < US_UNREACHED;
        if (adopted || old <= t->near || old == US_UNREACHED || t->place[to] != US_NO_NODE)
            enqueue(t, to);
    }
}

/* Corrections spread nearest first. A sweep, in place of the thesis's random picks, takes every
 * third turn: it finds where two branches meet far off, and it tells when nothing is left. */
void us_pathematics_update(us_paths_tree *t, int budget) {
    if (t->stale)
        maintain(t);
    for (; budget > 0 && (t->queued > 0 || t->quiet < t->count); budget--) {
        if (t->queued > 0 && budget % 3 != 0) {
            correct(t, dequeue(t));
            continue;
        }
        t->cursor = t->cursor + 1 < t->count ? t->cursor + 1 : 0;
        t->quiet++;
        correct(t, t->cursor);
    }
    t->stale &= t->quiet < t->count;
}

void us_pathematics_prefetch(const us_paths_tree *t, int budget) {
    if (us_pathematics_settled(t))
        return;
    size_t swept = (size_t)US_MIN(US_MIN(budget, 64), t->count - t->cursor);
    us_prefetch(&t->nodes[t->cursor], swept * sizeof *t->nodes);
    us_prefetch(&t->distance[t->cursor], swept * sizeof *t->distance);
    for (int at = 0; at < US_MIN(t->queued, 24); at++) {
        us_prefetch(&t->nodes[t->heap[at]], 1);
        us_prefetch(&t->distance[t->heap[at]], 1);
    }
}

/*
 * Pathematics is Champandard's name (chapter 8) for an incremental tree of shortest paths: the
 * distance from one root to every node of a graph that keeps changing, corrected a little at a
 * time.
 *
 * Every estimate is at least the length of the chain of parents that leads to its node, and that
 * chain is a real path, so none is ever too low. Once no link can shorten any, all are exact.
 */
#pragma once

#include "runtime/base/memory.h"

enum { US_LINKS = 6, US_NO_NODE = 0xffff, US_BARRED = 0xffff, US_UNREACHED = 0x3fffffff };

/* Both ends hold a link, also if it is one-way: it then costs US_BARRED from the far end. */
typedef struct us_node {
    uint16_t to[US_LINKS];   /* Or US_NO_NODE. */
    uint16_t cost[US_LINKS]; /* From 1. */
} us_node;

typedef struct us_paths_tree {
    const us_node *nodes;
    int count; /* Of the nodes in use. */
    int root;
    int32_t near; /* Nodes that are nearer than this are looked at whenever the root moves. */
    int32_t *distance;
    uint16_t *parent, *step; /* The second is the cost from the first. */

    uint16_t *heap, *place; /* Of the nodes whose links may shorten something. */
    int queued;
    uint16_t *order;   /* All nodes, each after the parent that it had at the last maintenance. */
    uint16_t *stack;   /* Scratch, for anyone between calls. */
    uint8_t *mark;     /* The same. */
    int cursor, quiet; /* Of the sweep, and the nodes that it has passed since the last change. */
    bool stale;        /* Chains have changed, and the estimates do not yet say so. */
} us_paths_tree;

bool us_pathematics_create(us_paths_tree *tree, const us_node *nodes, int capacity, us_pool *pool,
                           us_error *error);

/* Forgets all, for a graph with so many nodes. */
void us_pathematics_reset(us_paths_tree *tree, int count);

void us_pathematics_root(us_paths_tree *tree, int root);

/* Call it for both ends of a link that was made, changed or removed, and for a new node. */
void us_pathematics_touch(us_paths_tree *tree, int node);

/* Brings the estimates into line with the changes, and then looks at the links of so many nodes. */
void us_pathematics_update(us_paths_tree *tree, int budget);

/* Prefetches what the next update will begin with. */
void us_pathematics_prefetch(const us_paths_tree *tree, int budget);

static inline bool us_pathematics_settled(const us_paths_tree *tree) {
    return !tree->stale && tree->queued == 0 && tree->quiet >= tree->count;
}

static inline int us_link_slot(const us_node *node, int to) {
    for (int slot = 0; slot < US_LINKS; slot++)
        if (node->to[slot] == to)
            return slot;
    return -1;
}

static inline int us_link_cost(const us_node *node, int to) {
    int slot = us_link_slot(node, to);
    return slot < 0 ? US_BARRED : node->cost[slot];
}

/*
 * The places as a graph, at three grains. The finest has a node for each place. A coarser one joins
 * the nodes of one site that are walked between, so the logic is the same on all three.
 */
#pragma once

#include "runtime/playtest/proof/places.h"

typedef struct us_graph {
    const us_places *places;
    int size, start; /* Nodes are numbered from 1 to below the size. */
    int most_moves;  /* From any node, with its waits. */
    bool is_exact;   /* Each node is one place, so its lengths and times are true. */

    /* These are NULL in the finest. */
    const struct us_graph *finer;
    int32_t *node_of;  /* By node of the finer one. */
    int32_t *place_of; /* By node: one in its middle. */
    int32_t *first;    /* The moves from node n are first[n] up to first[n + 1]. */
    us_move *moves;
} us_graph;

us_graph us_graph_of(const us_places *places);

/* No node reaches beyond a square of `side` places. With a side of 0 there is no such limit. */
bool us_graph_coarsen(us_graph *graph, const us_graph *finer, int side, us_pool *pool,
                      us_error *error);

static inline int us_node_place(const us_graph *graph, int node) {
    return graph->finer ? graph->place_of[node] : node;
}

static inline const us_site *us_node_site(const us_graph *graph, int node) {
    return &graph->places->sites[graph->places->site_of[us_node_place(graph, node)]];
}

int us_node_at(const us_graph *graph, int place);

/* Returns how many there are. The waits, if wanted, come last. */
int us_node_moves(const us_graph *graph, int node, bool waits, us_move *moves);

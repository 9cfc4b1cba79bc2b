/* Dijkstra's search over nodes in layers, such as states. Its caller makes the moves. */
#pragma once

#include "runtime/playtest/proof/graph.h"

/* One way to a node in a layer. Another is kept beside it only if it has more ticks to spare. */
typedef struct us_node_label {
    int32_t node, layer;
    uint32_t cost;
    int32_t spare;
    int32_t parent, move; /* A label, or -1; and an index of the moves from its node. */
    int32_t next;         /* The label before it at the same node and layer, plus 1. */
} us_node_label;

typedef struct us_dijkstra {
    US_ARRAY(us_node_label) labels;
    US_ARRAY(uint64_t) heap;
    us_pages latest;
    us_budget *budget;
} us_dijkstra;

bool us_dijkstra_start(us_dijkstra *search, us_budget *budget);
void us_dijkstra_free(us_dijkstra *search);

void us_dijkstra_clear(us_dijkstra *search);

/* Clears it, and starts from here. */
void us_dijkstra_seed(us_dijkstra *search, int node, int layer, int spare);

void us_dijkstra_offer(us_dijkstra *search, us_node_label label);

/* The next label; -1 if none is left, or the budget has run out. */
int us_dijkstra_next(us_dijkstra *search);

/* Replaces `path` with the moves that lead to a label. `room` is for those from any node. */
void us_dijkstra_trace(const us_dijkstra *search, const us_graph *graph, int label, us_move *room,
                       us_moves *path);

/* Turns moves on a graph into the shortest on the places that pass its nodes in the same order.
 * Returns false if the budget runs out. */
bool us_follow(const us_graph *graph, us_moves *path, us_budget *budget);

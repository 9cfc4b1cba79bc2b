/*
 * Percolation (Champandard, 8.4) finds the path that collects the most reward for its length.
 *
 * Rewards flow from each node to those of its neighbours that are nearer to the root, and lose each
 * link's cost on the way. That maximises the thesis's objective, reward less length, exactly over
 * the paths that lead away from the root, where its own sum of flows only leans towards it.
 */
#pragma once

#include "runtime/navigation/animat/map/pathematics.h"

typedef struct us_reward {
    int node;
    int32_t worth; /* In the units of the costs. */
} us_reward;

enum { US_MOST_REWARDS = 128 };

/* The rewards along a path that only ever leads away from the root. */
typedef struct us_reward_path {
    int first;     /* Which of the rewards comes first; -1 if none is worth the walk. */
    int32_t value; /* Their worth, less the path's cost. */
} us_reward_path;

/*
 * Lets the rewards percolate to the root (8.4), and gives the best path. `flow`, with a place for
 * each node, is left with the value of going on from each. The worths must sum to under 2^30.
 */
us_reward_path us_percolate(us_paths_tree *tree, const us_reward *rewards, int count,
                            int32_t *flow);

/* The neighbour from which a node got its flow, as it was left; else US_NO_NODE. */
int us_percolation_source(const us_paths_tree *tree, const int32_t *flow, int node);

/* For each node, how much longer the way to a goal, which must have one, is by that node; or
 * US_UNREACHED if by more than `longest`. */
void us_detours(us_paths_tree *tree, int goal, int32_t longest, int32_t *extra);

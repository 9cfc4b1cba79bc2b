/*
 * A quick bound on where a player can get: it takes each variable to have at once every value that
 * it could be given. Where this finds no way, there is none.
 */
#pragma once

#include "runtime/playtest/proof/referee.h"

typedef struct us_prospect {
    const us_graph *graph;
    us_referee referee;
    us_budget *budget;
    int32_t *nodes; /* Those that were reached. */
    int node_count;
    bool *reached; /* By node. */

    us_value_range *ranges, *set, *added; /* The first is the sum of the others. */
    bool *met;                            /* By rule. */
    int32_t *rules;                       /* That were met, and have not worked. */
    int rule_count;
    struct us_barred {
        int32_t node, move;
    } * barred;
    int barred_count;
    bool died;
} us_prospect;

/* The graph must be a coarse one. */
bool us_prospect_start(us_prospect *prospect, const us_graph *graph, us_pool *pool,
                       us_budget *budget);

/* Returns whether the level may be finished. `died` then says whether a death may reset it. */
bool us_prospect_from(us_prospect *prospect, int node, const uint16_t *values, us_stance stance);

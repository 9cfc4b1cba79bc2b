/* All that the proof's searches know of a level. It is constant, so threads may share it. */
#pragma once

#include "runtime/playtest/proof/graph.h"

typedef struct us_board {
    us_puzzle puzzle;
    us_places places;
    /* Blocks have nearly true lengths, and on a small level they are exact. Areas are as large as
     * the logic allows. */
    us_graph fine, blocks, areas;
    int64_t steps; /* The budget of each search. */
} us_board;

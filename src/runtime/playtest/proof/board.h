/* All that the proof's searches know of a level. It is constant, so threads may share it. */
#pragma once

#include "runtime/playtest/proof/graph.h"
#include "understudy/proof.h"

typedef struct us_board {
    us_puzzle puzzle;
    us_places places;
    /* Blocks have nearly true lengths, and on a small level they are exact. Areas are as large as
     * the logic allows. */
    us_graph fine, blocks, areas;
    us_graph sprints; /* The areas themselves, if there are no timers. */
    int64_t steps;    /* The budget of each search. */
} us_board;

/* A proof, and what a playtest goes on to use of its work. */
typedef struct us_prover {
    us_proof proof;
    const us_board *board; /* NULL if the level is too large, or the proof has a doubt. */
    const bool *reached;   /* By target, if there is a board. It may have too many. */
    bool has_no_way; /* Even if the proof is undecided, as some of its file was not understood. */
} us_prover;

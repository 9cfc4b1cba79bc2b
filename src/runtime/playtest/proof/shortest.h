/* The shortest way to finish. */
#pragma once

#include "runtime/playtest/proof/board.h"
#include "understudy/proof.h"

/* About what the search spends on each node in each state. */
enum { US_STEPS_A_LABEL = 12 };

typedef struct us_shortest {
    us_proof_answer exists;
    us_moves path; /* On the places. Its caller frees it. */
    bool is_proved;
    bool touches; /* It goes to each thing itself, and not only within reach of it. */
} us_shortest;

/* Of the ways with the fewest deaths. It fails only for want of memory. */
bool us_find_shortest(const us_board *board, us_shortest *shortest, us_error *error);

/* Finding a level's traps, or proving that it has none. */
#pragma once

#include "runtime/playtest/proof/board.h"

enum { US_MOST_TRAPS = 26 };

typedef struct us_traps {
    us_moves paths[US_MOST_TRAPS]; /* On the places. The last move of each is the fatal one. */
    const bool *in_reach[US_MOST_TRAPS]; /* By rule: whether a player in it may still get there. */
    int count;
    bool is_whole;
    us_pool pool;
} us_traps;

/* The level must be completable. It fails only for want of memory. Free them in any case. */
bool us_find_traps(const us_board *board, us_traps *traps, us_error *error);
void us_traps_free(us_traps *traps);

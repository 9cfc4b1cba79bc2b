/* Whether a player has the health and the time for a way. The searches count neither. */
#pragma once

#include "runtime/playtest/proof/board.h"

/* What a way founders on. Both are -1 if it does not. */
typedef struct us_excess {
    int mechanism; /* A hazard that takes all health, or an enemy whose fight outlasts a timer. */
    int target;    /* One whose collecting does that. */
} us_excess;

/* The path is on the places, and finishes. */
bool us_find_excess(const us_board *board, const us_moves *path, us_excess *excess,
                    us_error *error);

/* Narrow gaps that the way to something depends on. They follow from the level alone. */
#pragma once

#include "runtime/playtest/figures/tiling.h"

enum { US_MOST_GAPS = 8 };

/* The floor from wall to wall, along a row or a column. */
typedef struct us_gap {
    us_cell first, step;
    int width;
    int target;          /* The one whose way would grow most without it: by half or more. */
    bool only_way;       /* Or would be cut. */
    uint64_t dependants; /* A hash of all whose ways would. */
} us_gap;

typedef struct us_gaps {
    us_gap of[US_MOST_GAPS]; /* The narrowest first, and no two with the same dependants. */
    int count;
} us_gaps;

/* The tiling must have a reach. */
bool us_gaps_find(const us_tiling *tiling, us_gaps *gaps, us_error *error);

us_cell us_gap_middle(const us_gap *gap);

/* Whether a move of one tick comes to the line across the gap. */
bool us_gap_is_crossed(const us_gap *gap, us_vec from, us_vec to);

/* Narrow passages, and what depends on them. */
#pragma once

#include "runtime/world/level.h"

/* The floor from wall to wall through a cell, along its narrower axis; 0 if over `widest`,
 * or if the passage does not open out nearby, as in an even corridor. */
int us_passage_width(const us_grid *grid, us_cell cell, int widest);

typedef struct us_closure {
    int target; /* The one whose way it lengthens most, if by half or more; else -1. */
    bool only_way;
} us_closure;

/* What walling up that passage would do. `steps` are those from the start with it open. */
bool us_close_passage(const us_level *level, const int *steps, us_cell cell, int widest,
                      us_closure *out, us_error *error);

/*
 * A fence is a wall of no thickness, on the border of two cells. A level has only whole cells, so
 * one of the two becomes wall: that whose loss closes no passage.
 */
#pragma once

#include "lab/levels/draft/draft.h"

/* Opposite sides differ in their lowest bit. */
typedef enum us_side { US_SIDE_UP, US_SIDE_DOWN, US_SIDE_LEFT, US_SIDE_RIGHT, US_SIDES } us_side;

us_cell us_cell_beyond(us_cell cell, us_side side);

/* The cell, which is on the draft, is the first choice for the wall. */
bool us_fence_add(us_draft *draft, us_cell cell, us_side side, us_error *error);

/* Turns every fence into wall, and keeps in the draft's regions what was joined before. */
bool us_fences_raise(us_draft *draft, us_error *error);

/* If the cell is wall only for a fence, moves it to floor on its own side, and returns true. */
bool us_fence_step_aside(const us_draft *draft, us_cell *cell);

/* For each cell, a number that it shares with the floor joined to it; 0 for wall. NULL on failure.
 */
int32_t *us_draft_regions(us_draft *draft, bool with_fences, us_error *error);

/* Telling a last line that a crash cut short from one that only lacks its ending. */
#pragma once

#include "lab/logs/csv/cells.h"

/* How the rows so far ended. Starts as {0}. */
typedef struct us_row_habits {
    size_t rows;
    int fewest_cells;
    int decimals;        /* Of every row's last cell; -1 if they differ. */
    int decimals_before; /* The same for the cell before it. */
    char last[64];       /* The start of the latest one. */
} us_row_habits;

void us_row_habits_note(us_row_habits *habits, const us_row *row);

/* For a row whose line has no ending. */
bool us_row_is_cut(const us_row_habits *habits, const us_row_shape *shape, us_recorder *recorder,
                   const us_row *row);

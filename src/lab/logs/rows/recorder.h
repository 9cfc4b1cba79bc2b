/* What is kept while the rows of one log are read. */
#pragma once

#include "lab/logs/list.h"
#include "lab/logs/rows/columns.h"
#include "lab/platform/work.h"
#include "lab/text/numeral.h"

/* Reads into the last log of `list`. */
typedef struct us_recorder {
    us_run_list *list;
    us_log_choices choices;
    const us_work *work;
    us_columns columns;
    us_marks marks[US_COLUMN_COUNT];

    size_t rows, placeless;
    int first_placeless;
    json_t *orphans;    /* The lines of such rows, by their run's names, while it has no sample. */
    bool clocks, dates; /* Whether any time was written so. */
    bool of_day;        /* Some time is surely one of day. */
    bool misfits[2];    /* Whether some date is impossible with the day, or the month, first. */
    int headers;        /* So far. */
    size_t restarts;    /* Runs that began under the names of one before, */
    int first_restart;  /* and the line of the first. */
    json_t *blocks; /* From a trial, and each value that its block's column has had, to a block. */
    us_text trial;  /* Room for such a key. */
    us_text name;   /* Of a run that several columns name. */
} us_recorder;

/* The row's cell for a column; empty if either lacks it. */
static inline us_span us_recorder_cell(const us_recorder *recorder, const us_row *row, int column) {
    return us_row_cell(row, recorder->columns.places[column]);
}

/* From the cells of a log's rows, whatever held them, to samples. */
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

/* The run that a row is of; NULL if it would be a new one. */
const us_run *us_recorder_run_of(us_recorder *recorder, const us_row *row);

/* Counts a row that is no sample, for the warning. Returns true. */
bool us_recorder_skip(us_recorder *recorder, const us_row *row);

/* Warns that a line was dropped because the logger never finished it. Returns true. */
bool us_recorder_drop_unfinished(const us_recorder *recorder, int line);

bool us_recorder_add(us_recorder *recorder, const us_row *row, us_error *error);

/* Keeps the headings of x and y, for advice. */
bool us_recorder_note_axes(us_recorder *recorder, const us_row *header, us_error *error);

/* After the last row: puts the times in seconds, and checks their order. Errors have their place.
 */
bool us_recorder_finish(us_recorder *recorder, us_error *error);

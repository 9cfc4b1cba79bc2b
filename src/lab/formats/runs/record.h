/* From the cells of a log's rows, whatever held them, to samples. */
#pragma once

#include "lab/formats/numeral.h"
#include "lab/formats/runs/columns.h"
#include "lab/formats/runs/list.h"
#include "lab/parallel/work.h"

/* What the user said of the logs. {0} leaves all to be worked out. */
typedef struct us_log_choices {
    const char *columns;
    double units_a_second;
    bool frames; /* The unit is a frame, so a log without times has a row for each. */
} us_log_choices;

/* From text such as "ms" or "60fps". */
bool us_log_choose_time_unit(us_log_choices *choices, const char *unit, us_error *error);

/* Reads into the last log of `list`. */
typedef struct us_recorder {
    us_run_list *list;
    const us_log_choices *choices;
    const us_work *work;
    us_columns columns;
    us_marks marks[US_COLUMN_COUNT];

    size_t rows, placeless;
    int first_placeless;
    json_t *orphans;    /* The lines of such rows, by their run's names, while it has no sample. */
    bool clocks, dates; /* Whether any time was written so. */
} us_recorder;

/* The row's cell for a column; empty if either lacks it. */
static inline us_span us_recorder_cell(const us_recorder *recorder, const us_row *row, int column) {
    return us_row_cell(row, recorder->columns.places[column]);
}

bool us_recorder_add(us_recorder *recorder, const us_row *row, us_error *error);

/* Keeps the headings of x and y, for advice. */
bool us_recorder_note_axes(us_recorder *recorder, const us_row *header, us_error *error);

/* After the last row: puts the times in seconds, and checks their order. Errors have their place.
 */
bool us_recorder_finish(us_recorder *recorder, us_error *error);

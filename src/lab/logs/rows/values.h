/* What the cells of a log's row say. */
#pragma once

#include "lab/logs/rows/recorder.h"

/* Empty, or what R, pandas, spreadsheets and the like write for no value. */
bool us_is_missing(us_span cell);

/* Whether it could be a time or a coordinate. */
bool us_is_number_or_time(us_span cell);

/* Whether the cells for its time and position look like those. */
bool us_row_is_sample(const us_recorder *recorder, const us_row *row);

bool us_row_number(const us_recorder *recorder, const us_row *row, us_column column, double *value,
                   us_error *error);

/* In the log's own unit. The first row decides whether times are numbers, clocks or dates. */
bool us_row_time(us_recorder *recorder, const us_row *row, double *t, us_time_note *note,
                 us_error *error);

/* Leaves `at[2]` alone where there are two axes. */
bool us_row_position(us_recorder *recorder, const us_row *row, double at[3], us_error *error);

/* Gives 1 or 0; or NAN, if the row does not say. */
bool us_row_paused(const us_recorder *recorder, const us_row *row, double *paused, us_error *error);

/* Marks the run as finished or not, if the cell says. */
bool us_cell_ending(us_span cell, us_run *run, us_error *error);

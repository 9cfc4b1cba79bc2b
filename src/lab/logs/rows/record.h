/* From the cells of a log's rows, whatever held them, to samples. */
#pragma once

#include "lab/logs/rows/recorder.h"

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

/* Comma-separated tables. */
#pragma once

#include "lab/formats/input.h"

typedef struct us_row {
    const us_span *cells;
    int count;
    int line;
} us_row;

typedef bool us_row_reader(void *context, const us_row *row, us_error *error);

/* Gives `read` each row that is not blank. An error gets the file and the line put before it. */
bool us_csv_read(const us_input *input, us_row_reader *read, void *context, us_error *error);

/*
 * Writes a name as one cell. One that a spreadsheet would take for a formula gets an apostrophe in
 * front, which us_csv_name() takes off again.
 */
void us_csv_put_name(us_text *text, const char *name);
us_span us_csv_name(us_span cell);

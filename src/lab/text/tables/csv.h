/* Tables as people save them: any delimiter, and perhaps titles above the header. */
#pragma once

#include "lab/text/files/input.h"

/* Cells lie in order in one text, so a span from one to a later one has the delimiters between. */
typedef struct us_row {
    const us_span *cells;
    int count;
    int line;
} us_row;

/* Empty for a column of -1, and for one that the row does not reach. */
static inline us_span us_row_cell(const us_row *row, int column) {
    return column >= 0 && column < row->count ? row->cells[column] : (us_span){"", 0};
}

/* Whether it has anything beyond the header's `width` cells. */
bool us_row_overflows(const us_row *row, int width);

/* The first cell that is, in plain letters, one of a list such as "answer response"; or -1. */
int us_csv_column(const us_row *row, const char *names);

typedef struct us_dialect {
    char delimiter; /* A comma, semicolon, tab or bar; or a space, for any run of them. */
    int first_line; /* The header's. */
} us_dialect;

/* How much a row looks like the header: 0 for not at all. The first that is sure is the header. */
enum { US_SURE_HEADER = 100 };
typedef int us_header_judge(const void *context, const us_row *row);

/* Finds the likeliest header among the first lines. Returns what it was judged at. */
int us_csv_find_header(us_span start, us_header_judge *judge, const void *context,
                       us_dialect *dialect);

typedef bool us_row_reader(void *context, const us_row *row, us_error *error);

/*
 * Gives `read` the header and each later row that is not blank. An error gets the file and the line
 * put before it.
 */
bool us_csv_read(us_stream *stream, us_dialect dialect, us_row_reader *read, void *context,
                 us_error *error);

/*
 * Writes a name as one cell. One that a spreadsheet would take for a formula gets an apostrophe in
 * front, which us_csv_name() takes off again. A plain number is no formula.
 */
void us_csv_put_name(us_text *text, const char *name);
us_span us_csv_name(us_span cell);

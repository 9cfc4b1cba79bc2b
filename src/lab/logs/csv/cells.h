/* Rows of a log whose cells do not line up with its header. */
#pragma once

#include "lab/logs/rows/record.h"

/* Starts as {recorder, delimiter}. */
typedef struct us_row_shape {
    const us_recorder *recorder;
    char delimiter;
    int width;     /* Of the header; 0 until it is read. */
    int needed;    /* A row must reach so far. */
    bool trailing; /* A delimiter ends the header, and so each row. */
    us_span *joined;
    size_t capacity;
} us_row_shape;

/* Joins again the cells that a delimiter within one has parted. Fails if the row still does not
 * fit. */
bool us_row_fit(us_row_shape *shape, us_row *row, us_error *error);

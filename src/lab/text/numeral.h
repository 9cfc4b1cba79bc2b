/* Numbers in a table's cells, as any locale writes them. */
#pragma once

#include "lab/text/scan.h"

/* The decimal marks that some cells have shown beyond doubt. Starts as 0. */
typedef enum us_marks { US_MARK_POINT = 1, US_MARK_COMMA = 2 } us_marks;

/* Such as US_MARK_COMMA for "0,5" and for "1.000.000", and 0 for "1,250". */
us_marks us_marks_of(us_span cell);

/*
 * Reads "1.5", "1,5", "1.234,5" or "1 234.5". `marks` says whether "1,250" has a fraction; where it
 * cannot, that is an error. The error completes the words: x is "...", which ...
 */
bool us_read_numeral(us_span cell, us_marks marks, double *value, us_error *error);

/* Reads two or three numbers such as "(1.0, 0.5, 2.0)" or "X=1 Y=2". Returns how many, or 0. */
int us_read_vector(us_span cell, double values[3]);

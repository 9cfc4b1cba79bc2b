/* What a cell says of how a match went. */
#pragma once

#include "lab/rating/matches/roles.h"
#include "lab/text/numeral.h"

/* Such as "", "NA" and "postponed". */
bool us_is_unplayed(us_span cell);

/* Starts as {columns}. */
typedef struct us_result_reader {
    const us_match_columns *columns;
    us_marks marks;
    bool lower_wins, met_zero, met_two;
    bool met_a, met_b, met_h; /* "A" is the first side beside "B", and away beside "H". */
} us_result_reader;

/* Each gives a rank, where the lowest wins. "DNF" comes last. */
bool us_read_score(us_result_reader *reader, us_span cell, double *rank, us_error *error);
bool us_read_place(us_span cell, double *rank, us_error *error);

/* -1 if the cell is the first side's name, 1 if it is the second's, and else 0. */
int us_side_named(us_span cell, const us_span sides[2]);

/* From "2-1", "draw", "H", a side's name and the like: the first side's rank, if the second's is 0.
 */
bool us_read_result(us_result_reader *reader, us_span cell, const us_span sides[2], double *rank,
                    us_error *error);

/* The names that loggers give their columns. */
#pragma once

#include "lab/logs/rows/column.h"

/* How well a heading fits a column, from the best. */
typedef enum us_fit {
    US_OWN_NAME,
    US_USUAL_NAME,
    US_DERIVED_NAME, /* A usual one, with such as "number" after it. */
    US_RARE_NAME,
    US_UNKNOWN_NAME
} us_fit;

us_fit us_heading_fit(us_span name, us_column column);

/* Whether it is one of a list such as "session block", perhaps with such as "number" after it. */
bool us_heading_counts(us_span heading, const char *things);

/* The units in a second that "time_ms" or "Time (ms)" states; 0 if it does not. */
double us_heading_unit(us_span heading);

const char *us_column_name(us_column column);

/* 1000 for "ms", 60 for "60fps", and so on; 0 for anything that is not a unit of time. */
double us_units_a_second(const char *unit);

/* From text such as "ms" or "60fps". */
bool us_log_choose_time_unit(us_log_choices *choices, const char *unit, us_error *error);

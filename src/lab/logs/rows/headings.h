/* The names that loggers give their columns. */
#pragma once

#include "lab/logs/rows/columns.h"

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

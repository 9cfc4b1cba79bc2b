/* The text of a date or a time, cut into numbers and the words that matter. */
#pragma once

#include "lab/text/scan.h"

typedef struct us_clock_number {
    double value;
    int digits;
    char sign; /* The last punctuation before it; else a space, or 0 for the first. */
} us_clock_number;

enum { US_MOST_CLOCK_NUMBERS = 10 };

typedef struct us_clock_parts {
    us_clock_number numbers[US_MOST_CLOCK_NUMBERS + 1]; /* Then one with no digits. */
    int count;
    int month; /* From 1, if it is named. */
    enum { US_ALL_DAY, US_AM, US_PM } half;
    int zone;     /* Hours east of UTC, if a zone is named. */
    bool strange; /* It has a word that may be a day of the week, in whatever language. */
} us_clock_parts;

/* False for text that holds anything else. */
bool us_clock_parts_of(us_span text, us_clock_parts *parts);

/* Times that are written as dates, clocks or durations. docs/logs.md lists the forms. */
#pragma once

#include "lab/text/scan.h"

typedef enum us_clock_kind { US_NO_CLOCK, US_DURATION, US_DATE } us_clock_kind;

/* The two ways to read "3/5/2024". */
enum { US_DAY_FIRST, US_MONTH_FIRST };

typedef struct us_clock {
    us_clock_kind kind; /* A time of day without a date is the duration since midnight. */
    /*
     * Under each reading; NAN under one that gives no day of the calendar. A date counts from 1970,
     * in UTC unless it has an offset.
     */
    double seconds[2];
    bool timed; /* It has a time of day for certain: after a date, or with AM or PM. */
} us_clock;

/* Of plain numbers it reads only dates such as 20240305 and 20240305141559. */
us_clock us_read_clock(us_span text);

/* A way to count the calendar in one number. */
typedef struct us_epoch {
    double units_a_second; /* 0 for a number that is no date. */
    double start;          /* When the count was 0, in seconds since 1970. */
} us_epoch;

/* By a number's size: a spreadsheet's days, Unix time in any unit, a FILETIME, or .NET's ticks. */
us_epoch us_epoch_of(double count);

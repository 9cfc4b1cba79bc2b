/* Putting a log's times in seconds, and in order. */
#pragma once

#include "lab/logs/list.h"
#include "lab/platform/work.h"

typedef struct us_time_hints {
    double units_a_second; /* 0 if nobody said. */
    bool dates,
        fits[2]; /* The second: whether all can be read with the day, or the month, first. */
    bool of_day; /* They are times of day, for certain. */
    bool ticks;  /* The column is headed so. */
    bool wraps;  /* The times may be those of a clock, which starts again at midnight. */
    bool plain;  /* The column is "t", which is in seconds unless that is absurd. */
    bool named;  /* Some column tells runs or players apart. */
} us_time_hints;

/* For the last log. A run timed by the calendar is made to start at 0. */
bool us_times_settle(us_run_list *list, us_time_hints hints, const us_work *work, us_error *error);

/* The unit of times that are bare numbers. */
#pragma once

#include "lab/platform/work.h"

/* What a log shows of its times, in their own unit. */
typedef struct us_time_signs {
    const char *path;
    double first; /* Of all. */
    double step;  /* The usual one between samples; 0 if there is none. */
    double span;  /* Of the longest run. */
    bool own;     /* They are headed as in the runs table, which is in seconds. */
    bool ticks;   /* They are headed as ticks. */
} us_time_signs;

/* Returns the units in a second; or 0, if two units are about as likely. */
double us_time_unit_of(us_time_signs signs, const us_work *work, us_error *error);

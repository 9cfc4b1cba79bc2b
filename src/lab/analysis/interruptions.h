/* Where a recorded run is not walking: gaps in the log, long pauses and teleports. */
#pragma once

#include "runtime/world/run.h"

typedef enum us_interruption {
    US_GAP,
    US_PAUSE,
    US_TELEPORT,
    US_INTERRUPTION_KINDS
} us_interruption;

/* "gap", "pause", "teleport". */
extern const char *const us_interruption_names[US_INTERRUPTION_KINDS];

enum { US_LEAST_PAUSE_SECONDS = 30 };

/* Starts as {0}. */
typedef struct us_interruptions {
    int counts[US_INTERRUPTION_KINDS];
    const char *source, *run; /* Where the first is. */
    int line;
    double time;
} us_interruptions;

/*
 * Counts the run's, and marks the sample after each gap or teleport as having jumped. With
 * `shorten`, a pause is taken off the clock. `speed` is the rules' top speed.
 */
void us_interruptions_find(us_run *run, double speed, bool shorten, us_interruptions *found);

int us_interruptions_total(const us_interruptions *found);

/* Where a recorded run is not walking: gaps in the log, teleports, pauses and standing still. */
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

/* Starts as {0}. */
typedef struct us_interruptions {
    int counts[US_INTERRUPTION_KINDS];
    const char *source, *run; /* Where the first gap or teleport is; NULL if there is none. */
    int line;
    double time;
} us_interruptions;

/* Counts the run's gaps and teleports, and marks the sample after each as having jumped. `speed` is
 * the rules' top speed. Pauses are not looked for: only a log can state one. */
void us_interruptions_find(us_run *run, double speed, us_interruptions *found);

/*
 * Makes standing look the same in every log, so that it is not taken for slow walking: a long
 * standstill keeps to one point, and a silence before a step gets a sample at its end. No time
 * changes. Jumps must be marked first.
 */
bool us_path_mark_standing(us_path *path, us_error *error);

int us_interruptions_total(const us_interruptions *found);

/* What differs between two versions of a level that the same bots played on the same seeds. */
#pragma once

#include "lab/analysis/census.h"
#include "lab/analysis/statistics.h"
#include "lab/analysis/tally.h"

typedef enum us_change_kind {
    US_CHANGE_FINISHED,
    US_CHANGE_MEDIAN_TIME,
    US_CHANGE_P90_TIME,
    US_CHANGE_TIME,
    US_CHANGE_DISTANCE,
    US_CHANGE_SEEN,
    US_CHANGE_TARGET_TIME
} us_change_kind;

/* By us_change_kind. */
extern const char *const us_change_names[];

typedef struct us_change {
    us_change_kind kind;
    int target[2]; /* In the old level and the new. */
    double value[2];
    us_interval interval; /* Of new less old. With all the others, it holds 19 times in 20. */
    bool real;            /* The interval leaves out 0. */
} us_change;

typedef struct us_version {
    const us_tally *tally;
    const us_census *census;
} us_version;

/* The changes to the whole run, and then to each target that both versions have. NULL on failure.
 */
us_change *us_changes_between(const us_version versions[2], int *count, us_pool *pool,
                              us_error *error);

/* Whether one group's values tend to be greater than another's. */
#pragma once

#include "lab/maths/statistics.h"

/* Mann and Whitney's. */
typedef struct us_rank_test {
    double u; /* Of all pairs, those in which the first group's is greater. A tie counts half. */
    double variance; /* Of that by chance, corrected for ties. */
    bool exact;
    double p; /* Two-sided. Unless exact, by the normal curve with a correction for continuity. */
    double plain_p; /* By the normal curve without that correction. */
    double effect;  /* The common-language effect size: u over the number of pairs. */
    us_interval interval;
} us_rank_test;

/* One measure, in two groups. */
typedef struct us_contrast {
    const char *measure;
    us_distribution groups[2];
    us_rank_test test;
    double adjusted_p; /* By Holm's method, over all the contrasts. */
} us_contrast;

typedef struct us_contrasts {
    const char *by, *names[2];
    us_contrast *of;
    int count;
    /* Why a column that nobody asked for by name is not among them; else empty. */
    us_error left_out;
} us_contrasts;

/* Fills in the tests. */
bool us_contrasts_test(us_contrasts *contrasts, us_error *error);

/* Small statistics. */
#pragma once

#include "runtime/base/error.h"

typedef struct us_interval {
    double low, high;
} us_interval;

void us_sort(double *values, size_t count);

/* The least of the sorted values that at least `share` of them do not exceed. */
double us_reached_by(const double *sorted, size_t count, double share);

/* Sorts the values. Of two in the middle it takes the lower; of none, 0. */
double us_median(double *values, size_t count);

/* What a box plot shows. Quartiles are interpolated, as NumPy's are. */
typedef struct us_distribution {
    const double *sorted;
    int count;
    double mean, deviation; /* The second is a sample's: over count - 1. */
    double quartiles[3];
    int inner_from,
        inner_to; /* The values within one and a half boxes of the box. The rest are outliers. */
} us_distribution;

/* Sorts the values, and keeps pointing at them. The count may be 0. */
us_distribution us_distribution_of(double *values, int count);
us_distribution us_without_outliers(const us_distribution *distribution);

/* Wilson's 95% interval for a share. */
us_interval us_share_interval(double hits, int trials);

/* The same, reaching so many standard errors. */
us_interval us_share_interval_at(double hits, int trials, double z);

/* The standard errors that a normal variable exceeds with this chance, which is under a half. */
double us_normal_bound(double chance);

/* How many standard errors each of so many intervals must reach, by Student's t, for all to hold
 * 19 times in 20. Good to about 1% from 3 degrees of freedom up. */
double us_student_bound(int freedom, int intervals);

/* Hubert and Arabie's agreement between two labellings: 1 if they are one, about 0 by chance. */
bool us_adjusted_rand(const int *a, const int *b, int count, double *index, us_error *error);

/* Gives equal names equal numbers, from 0 in the order of the names, and counts them. */
bool us_number_names(const char *const *names, int count, int *numbers, int *distinct,
                     us_error *error);

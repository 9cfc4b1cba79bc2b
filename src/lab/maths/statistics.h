/* Small statistics, beyond those that the runtime has. */
#pragma once

#include "runtime/base/error.h"
#include "runtime/playtest/figures/statistics.h"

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

/* Hubert and Arabie's agreement between two labellings: 1 if they are one, about 0 by chance. */
bool us_adjusted_rand(const int *a, const int *b, int count, double *index, us_error *error);

/* Gives equal names equal numbers, from 0 in the order of the names, and counts them. */
bool us_number_names(const char *const *names, int count, int *numbers, int *distinct,
                     us_error *error);

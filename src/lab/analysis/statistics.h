/* Small statistics. */
#pragma once

#include "runtime/base/error.h"

typedef struct us_interval {
    double low, high;
} us_interval;

void us_sort(double *values, size_t count);

/* The least of the sorted values that at least `share` of them do not exceed. */
double us_reached_by(const double *sorted, size_t count, double share);

/* Wilson's 95% interval for a share. */
us_interval us_share_interval(int hits, int trials);

/* How many standard errors a 95% interval reaches, by Student's t; to about 1%, from 2 up. */
double us_student_bound(int freedom);

/* Hubert and Arabie's agreement between two labellings: 1 if they are one, about 0 by chance. */
bool us_adjusted_rand(const int *a, const int *b, int count, double *index, us_error *error);

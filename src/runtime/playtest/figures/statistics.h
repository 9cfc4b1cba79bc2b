/* Quantiles and confidence intervals. */
#pragma once

#include "understudy/playtest.h"

/* A quarter, half, three quarters and nine tenths. */
extern const double us_milestones[US_MILESTONE_COUNT];

void us_sort(double *values, size_t count);

/* The least of the sorted values that at least `share` of them do not exceed. */
double us_reached_by(const double *sorted, size_t count, double share);

/* Wilson's 95% interval for a share. */
us_interval us_share_interval(double hits, int trials);

/* The same, reaching so many standard errors. */
us_interval us_share_interval_at(double hits, int trials, double z);

/* The standard errors that a normal variable exceeds with this chance, which is under a half. */
double us_normal_bound(double chance);

/* How many standard errors each of so many intervals must reach, by Student's t, for all to hold
 * 19 times in 20. Good to about 1% from 3 degrees of freedom up. */
double us_student_bound(int freedom, int intervals);

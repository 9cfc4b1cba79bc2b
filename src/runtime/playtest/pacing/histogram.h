/* Quantiles of any number of values, to within 1%, in a fixed room. */
#pragma once

#include <stdint.h>

enum { US_HISTOGRAM_BINS = 1200 };

/* Starts as {0}. Bins are 2% wide, from 0.01 up to 2e8; what is less counts as 0. */
typedef struct us_histogram {
    int32_t bins[US_HISTOGRAM_BINS], count;
} us_histogram;

void us_histogram_add(us_histogram *histogram, float value);

/* The least value that `share` of them do not exceed; infinite if there are none. */
double us_histogram_quantile(const us_histogram *histogram, double share);

/* What a fitted cast says of itself: what it has seen, and how far its forecasts may be off. */
#pragma once

#include "lab/playtest/fit/data.h"
#include "runtime/playtest/persona/cast.h"

/* By how much people were slower than the bots on one level, as a logarithm. */
typedef struct us_time_gap {
    double before, after; /* With the prior, and with the fit. */
    double variance;      /* Between runs. */
} us_time_gap;

/* The variance of the gap over all the levels that comes from the luck of who played. */
double us_time_noise(const us_fit_data *data, double variance);

/* It leaves `patience` false. */
us_provenance us_provenance_of(const us_fit_data *data, const us_time_gap *gaps);

/* Sets the range in `out` from what one game's recordings show, and from the built-in cast's. */
void us_set_time_range(const us_fit_data *data, const us_time_gap *gaps, us_provenance *out);

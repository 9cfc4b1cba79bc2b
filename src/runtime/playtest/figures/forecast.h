/* From how bots fared on a level to what is expected of people there. */
#pragma once

#include "runtime/playtest/persona/cast.h"
#include "understudy/playtest.h"

/* The standard errors to each side that hold four in five. */
#define US_FOUR_IN_FIVE 1.2816

/* A forecast with room for its sentences. It must stay where it is. */
typedef struct us_kept_forecast {
    us_forecast forecast;
    us_words sentences[US_MOST_DIFFERENCES];
    const char *listed[US_MOST_DIFFERENCES];
} us_kept_forecast;

/* What the cast's forecasts rest on: its own test or, if it has had none, the built-in cast's. */
const us_provenance *us_forecast_basis(const us_provenance *fitted);

/* `scope` is the level's. `people` are their runs on that very level, or NULL. */
void us_forecast_make(const us_playtest_summary *bots, const us_provenance *fitted, us_scope scope,
                      const us_figures *people, us_kept_forecast *out);

/* A normal distribution. */
typedef struct us_belief {
    double mean, variance;
} us_belief;

/* Of the logarithm of people's median time over the bots', by a cast's range. */
us_belief us_miss_of(const us_provenance *fitted);

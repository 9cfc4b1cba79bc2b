/* Fitting one persona, with its spreads, to all the players in some recordings. */
#pragma once

#include "lab/playtest/fit/calibration.h"
#include "lab/playtest/fit/parameters.h"

typedef struct us_population_plan {
    const us_fit_data *data;
    us_persona prior;
    bool guessed;  /* The prior is the table's defaults, and no cast. */
    double effort; /* 1 for a full fit; the time taken goes with it. */
    uint64_t seed;
    const us_work *work;
} us_population_plan;

/* `gaps` is room for each level's. */
bool us_population_fit(const us_population_plan *plan, us_persona *out, us_time_gap *gaps,
                       us_error *error);

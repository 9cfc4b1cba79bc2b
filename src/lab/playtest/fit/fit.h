/* From recordings to a cast of personas. */
#pragma once

#include "lab/playtest/fit/data.h"
#include "runtime/playtest/persona/cast.h"

typedef struct us_fit_plan {
    const us_fit_data *data;
    const us_cast *prior; /* NULL starts from the traits' defaults, and holds to them loosely. */
    double effort;        /* 1 for a full fit; the time taken goes with it. */
    uint64_t seed;
    const us_work *work;
} us_fit_plan;

bool us_fit_cast(const us_fit_plan *plan, us_cast *out, us_error *error);

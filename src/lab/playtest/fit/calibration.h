/* What a fitted cast says of itself: what it has seen, and how far its forecasts may be off. */
#pragma once

#include "lab/playtest/fit/population.h"
#include "runtime/playtest/persona/cast.h"

/* It leaves `patience` false. */
us_provenance us_provenance_of(const us_fit_data *data, const us_time_gap *gaps);

/* Sets the range in `out` from what one game's recordings show, and from the `prior` one. */
void us_set_time_range(const us_fit_data *data, const us_time_gap *gaps, const us_provenance *prior,
                       us_provenance *out);

/* The figures of a tally's runs. */
#pragma once

#include "runtime/playtest/figures/statistics.h"
#include "runtime/playtest/figures/tally.h"

enum { US_THE_FINISH = -1 };

/* Of one group, at one target or US_THE_FINISH. It may have no runs. It is as of the last
 * us_figures_update(). */
us_arrivals us_arrivals_of(us_tally *tally, int group, int target);

/* Brings the tally's figures up to date, and returns them. It must hold a run. */
const us_figures *us_figures_update(us_tally *tally);

/* A lower bound on the time of any run that finishes. Fails only for want of memory. */
bool us_least_seconds(const us_level *level, const us_explore_rules *rules, double *seconds,
                      us_error *error);

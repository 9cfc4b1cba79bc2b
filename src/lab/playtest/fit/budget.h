/* How many bots a fit can afford to play. It goes by work counted, and not by a clock, so that a
 * seed gives the same cast on any machine. */
#pragma once

#include "lab/playtest/fit/data.h"
#include "runtime/playtest/persona/persona.h"

typedef struct us_fit_budget {
    int rounds;
    int *runs; /* In a round, on each level. */
} us_fit_budget;

/* What the people's runs on a level count for, in runs. Every level and every game has quirks that
 * no persona has, and more runs only show those more sharply. */
double us_fit_worth(const us_fit_data *data, int level);

/* At an `effort` of 1, a fit to one game takes about half a minute of a core, or more with dozens
 * of large levels. */
bool us_fit_budget_for(const us_fit_data *data, const us_persona *persona, double effort,
                       const us_work *work, us_fit_budget *out, us_pool *pool, us_error *error);

/* Bradley and Terry's model, fitted to all of a league's matches at once, so that their order does
 * not matter. */
#pragma once

#include "lab/league/schedules/fixtures.h"

/* On Elo's scale around 1500, from the counted matches. `sigmas` may be NULL; each is against the
 * mean of all. */
bool us_fit_strengths(const us_fixtures *fixtures, double *ratings, double *sigmas,
                      us_error *error);

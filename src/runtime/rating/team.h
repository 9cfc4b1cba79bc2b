/* A side of a match as one skill, and how an update to that is shared among its players. */
#pragma once

#include "understudy/rating.h"

/* The sums over a side's players. */
typedef struct us_team {
    double mu, variance;
} us_team;

/* `more` is added to each player's variance. */
us_team us_team_of(const us_side *side, double more);

/* For each player: adds tau squared to the variance, adds variance * pull to the mean, and then
 * multiplies the variance by 1 - variance * narrowing. */
void us_side_update(const us_side *side, double tau, double pull, double narrowing);

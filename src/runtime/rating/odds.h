/* The chances of a win, a draw and a loss, under the two models that the methods use. */
#pragma once

#include "understudy/rating.h"

/* For a lead in performance that is normally distributed. Within `margin` of 0 it is a draw. */
us_odds us_odds_of_lead(double mean, double deviation, double margin);

/* From the logit of a win if there were no draws, and the chance that two equals draw, by Rao and
 * Kupper's model of ties. */
us_odds us_odds_of_logit(double logit, double draws);

/* The rating methods, on sides that are already checked. */
#pragma once

#include "runtime/base/field.h"
#include "understudy/rating.h"

/* By US_RATING_*, then NULL. */
extern const char *const us_rating_names[];
/* All but the method. */
extern const us_fields us_rating_fields;

/* The settings, with nothing left as NAN. */
typedef struct us_rating_scale {
    double beta, tau, draws, k;
} us_rating_scale;

/* What the methods need of a side: the sums over its players. */
typedef struct us_team {
    double mu, variance;
} us_team;

/* `more` is added to each player's variance. */
us_team us_team_of(const us_side *side, double more);

/* Lets each player's skill drift, moves it by its variance times `pull`, and takes from that
 * variance its square times `narrowing`. */
void us_side_update(const us_side *side, double tau, double pull, double narrowing);

/* Of a normal lead in performance, beyond or within a margin of 0, where it is a draw. */
us_odds us_odds_of_lead(double mean, double deviation, double margin);

typedef void us_rating_method(const us_rating_scale *scale, const us_side *sides, int count);
us_rating_method us_rate_by_weng_lin, us_rate_by_trueskill, us_rate_by_elo;

double us_trueskill_quality(const us_rating_scale *scale, const us_side *sides, int count);
us_odds us_trueskill_odds(const us_rating_scale *scale, const us_side sides[2]);
us_odds us_weng_lin_odds(const us_rating_scale *scale, const us_side sides[2]);
us_odds us_elo_odds(const us_rating_scale *scale, const us_side sides[2]);

/* From the logit of a win without draws, by Rao and Kupper's model of ties. */
us_odds us_odds_of_logit(double logit, double draws);

/* A list of matches, rated in turn by one method. */
#pragma once

#include "lab/command/results.h"
#include "lab/rating/matches/table.h"
#include "runtime/rating/methods.h"

enum { US_RATING_METHODS = US_RATING_ELO + 1, US_CALIBRATION_BINS = 10 };

typedef struct us_standing {
    const char *name;
    int player, games;
    us_rating rating;
} us_standing;

/* Each match is forecast from those before it. One of many sides counts as one, shared among its
 * pairs. */
typedef struct us_forecasts {
    double log_loss, blind_log_loss; /* Sums. The second knows only the share of draws so far. */
    double decided, called; /* Those with a winner, and those in which that was the favourite. */
    double matches, drawn, draws_expected;
    /* By the chance of winning that was given: how many, the sum of the chances, and how many won.
     */
    double bins[US_CALIBRATION_BINS][3];
} us_forecasts;

typedef struct us_rating_run {
    us_rating_settings settings;
    us_standing *standings; /* By player. */
    us_rating *history;     /* By entrant: after that match. May be NULL. */
    us_forecasts forecasts;
} us_rating_run;

/* The settings and the standings must be filled. */
bool us_rate_matches(us_rating_run *run, const us_matches *matches, const us_work *work,
                     us_error *error);

/* What the report has below its answers. `order` has the standings of runs[0], the best first. */
bool us_rating_report(us_text *out, const us_matches *matches, const us_rating_run *runs, int count,
                      const us_standing *order, const char *follow, us_error *error);

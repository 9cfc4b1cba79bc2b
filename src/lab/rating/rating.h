/* A list of matches, rated in turn, by one method or by each. */
#pragma once

#include "lab/rating/standings.h"
#include "runtime/rating/settings.h"

enum { US_RATING_METHODS = US_RATING_ELO + 1, US_CALIBRATION_BINS = 10 };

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

typedef struct us_rating_plan {
    us_rating_settings settings;
    us_standings earlier; /* To start from. */
    bool other_methods;   /* They are tried too, with their defaults. */
    bool history;         /* It is kept, for the first. */
} us_rating_plan;

typedef struct us_ratings {
    const us_matches *matches;
    us_rating_run runs[US_RATING_METHODS]; /* The first is the one that was asked for. */
    int count;
    us_standing *order; /* The first one's standings, the best first. */
} us_ratings;

/* What it makes is in the matches' pool. */
bool us_rate_matches(us_ratings *out, us_matches *matches, const us_rating_plan *plan,
                     const us_work *work, us_error *error);

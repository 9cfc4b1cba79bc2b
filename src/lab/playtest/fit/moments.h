/*
 * The figures in which people and bots are compared on one level: the mean of each sign, how
 * widely runs differ in it, and the share of runs that pass each tile.
 */
#pragma once

#include "lab/playtest/fit/signature.h"

enum {
    US_FIRST_SPREAD_MOMENT = US_SIGN_COUNT,
    US_FIRST_ROUTE_MOMENT = 2 * US_SIGN_COUNT,
    US_MOST_MOMENTS = US_FIRST_ROUTE_MOMENT + US_MOST_ROUTE_TILES
};

typedef struct us_moments {
    int count;
    double mean[US_MOST_MOMENTS];
    double variance[US_MOST_MOMENTS]; /* Between runs. */
    double weight[US_MOST_MOMENTS];   /* About the number of runs that showed it. */
} us_moments;

void us_moments_of(const us_signature *runs, int count, int tile_count, us_moments *out);

/* What one run adds to a moment; its weight goes in `weight`. Spread is about `group`'s means. */
double us_moment_of_run(const us_moments *group, const us_signature *run, int moment,
                        double *weight);

/* Whether a moment is of a player's manner, and so about the same on any level. */
bool us_moment_is_of_manner(int moment);

/* Bots on the people's levels, round after round: how they differ, and what each parameter does. */
#pragma once

#include "lab/playtest/fit/moments.h"
#include "lab/playtest/fit/parameters.h"

typedef struct us_level_trials {
    const us_fit_level *level;
    double worth; /* Of each of the people's runs: under 1 where there are many. */
    double pace;  /* Its game's, as a share of the persona's. */
    us_moments people, bots;
    double slopes[US_MOST_MOMENTS][US_MOST_PARAMETERS];
    double noise[US_MOST_MOMENTS]; /* The variance of a slope, times its nudge squared. */
    int batches;
    us_signature *plain, *nudged; /* Two of each for every batch. */
    uint64_t *nudges; /* A batch's pair has each parameter up or down by a bit of this. */
} us_level_trials;

typedef struct us_trials {
    const us_fit_data *data;
    const us_fit_parameters *parameters;
    uint64_t seed;
    const us_work *work;

    us_level_trials *levels; /* In the data's order. */
    int round;               /* How many have been played. */
    const double *settings;  /* Of the round in play. */
    struct us_trial_batch *batches;
    int batch_count;
    struct us_trial_buffer *buffers;
} us_trials;

/* The first four members must be set. `runs` are those of each level in a round. */
bool us_trials_prepare(us_trials *trials, const int *runs, us_pool *pool, us_error *error);

/* Plays one round with these settings of the parameters. */
bool us_trials_play(us_trials *trials, const double *settings, us_error *error);

void us_trials_free(us_trials *trials);

/* A moment over some levels, each by the people's weight there. */
typedef struct us_moment_gap {
    double weight;   /* About the number of the people's runs that showed it. */
    double gap;      /* Their mean less the bots'. */
    double variance; /* Between runs. */
    double slopes[US_MOST_PARAMETERS];
} us_moment_gap;

us_moment_gap us_trials_compare(const us_trials *trials, int first_level, int count, int moment);

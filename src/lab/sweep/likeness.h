/* How near a bot's runs come to people's, by the distances between their features. */
#pragma once

#include "lab/sweep/sweep.h"

enum { US_RANDOM_FEATURES = 1000 };

/* Some of a dataset's runs. */
typedef struct us_run_subset {
    int runs[200], count;
} us_run_subset;

/* Of `count` runs from `first` on, those in a style, or with -1 all. Too many are thinned evenly.
 */
us_run_subset us_run_subset_of(const us_dataset *dataset, int first, int count, int style);

/* The mean distance from a run to those of a subset. */
double us_run_subset_distance(const us_dataset *dataset, const us_run_subset *subset,
                              const us_measures *features);

/* The mean distance between two of its runs; NAN if it has only one. */
double us_run_subset_spread(const us_dataset *dataset, const us_run_subset *subset);

/* The bot's runs that are most like a subset (Zini, 5.9). */
typedef struct us_likeness {
    int trial;                /* The nearest to all of them, */
    double distance;          /* on average. */
    double spread;            /* Between two of the subset; NAN for a subset of one. */
    int twin_trial, twin_run; /* The nearest pair of a bot's run and a person's. */
    double twin_distance;
} us_likeness;

/* The subset must not be empty. */
us_likeness us_nearest_trials(const us_sweep *sweep, const us_run_subset *subset);

/* Features drawn at random from the people's ranges, to show what a plot could hold (Zini, 5.5). */
typedef struct us_random_check {
    us_measures features[US_RANDOM_FEATURES];
    double of_bots, of_random; /* The median distance to the nearest person. */
} us_random_check;

void us_check_against_random(const us_sweep *sweep, us_random_check *check);

/* What a sweep shows: the effect of each setting and of the seed, and how near it comes to people.
 */
#pragma once

#include "lab/sweep/sweep.h"

enum { US_RANDOM_FEATURES = 1000 };

/* A range is plotted in bins: a grid's own values, or else even shares of it. */
int us_bin_count(const us_sweep *sweep, int range);
int us_bin_of(const us_sweep *sweep, int range, int trial);
double us_bin_value(const us_sweep *sweep, int range, int bin);

/* The share of a measure's variance that goes with a range's bins, less what chance gives (omega
 * squared). NAN off a grid: a search ties settings together, so that one gets the credit of
 * another. */
double us_range_effect(const us_sweep *sweep, int range, us_measure measure);

/* The variance of features within the repeated settings, over that of all their runs (Zini, 5.7).
 */
double us_seed_share(const us_sweep *sweep);

/* The people's runs on the level that are in a style, or with -1 all: at most 200, picked evenly.
 */
typedef struct us_crowd {
    int runs[200], count;
} us_crowd;

us_crowd us_crowd_of(const us_dataset *dataset, const us_level_entry *entry, int style);

/* The bot's runs that are most like a crowd (Zini, 5.9). */
typedef struct us_likeness {
    int trial;                /* The nearest to all of them, */
    double distance;          /* on average. */
    double spread;            /* Between two of the crowd; NAN for a crowd of one. */
    int twin_trial, twin_run; /* The nearest pair of a bot's run and a person's. */
    double twin_distance;
} us_likeness;

/* The crowd must not be empty. */
us_likeness us_nearest_trials(const us_sweep *sweep, const us_crowd *crowd);

/* Features drawn at random from the people's ranges, to show what a plot could hold (Zini, 5.5). */
typedef struct us_random_check {
    us_measures features[US_RANDOM_FEATURES];
    double of_bots, of_random; /* The median distance to the nearest person. */
} us_random_check;

void us_check_against_random(const us_sweep *sweep, us_random_check *check);

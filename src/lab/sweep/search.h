/* One round of a search of a bot's settings: each setting plays a few runs, which are measured as
 * the people's were, and the settings are ranked by how near their means come to an aim. */
#pragma once

#include "lab/dataset/dataset.h"
#include "lab/sweep/space.h"
#include "runtime/playtest/explore/playthrough.h"

enum { US_MOST_SEARCH_LEVELS = 6 };

typedef struct us_search_level {
    const us_level_entry *level; /* With its skeleton. */
    us_explore_rules rules;
} us_search_level;

typedef struct us_search {
    const us_dataset *dataset;
    us_search_space space;
    us_search_level levels[US_MOST_SEARCH_LEVELS]; /* A setting's runs take them in turn. */
    int level_count;
    double feature_limit; /* A feature counts in a mean as at most this far from 0. */
} us_search;

typedef struct us_setting {
    double values[US_MOST_RANGES];
    int round;
    us_measures mean; /* Of its runs' features. */
    double distance;  /* From that to the aim; NAN without one. */
} us_setting;

/* One run of a setting. */
typedef struct us_trial {
    int setting, level;
    uint64_t seed;
    bool played, finished;
    us_measures measures, features;
} us_trial;

typedef struct us_round {
    us_setting *settings;
    int first, count; /* The settings that play. */
    int runs;         /* Of each; a multiple of the number of levels. */
    us_trial *trials; /* For each of those runs, setting after setting. */
} us_round;

/* Gives each trial its setting, its level and its seed. Seeds are numbered from `first_run`. */
void us_round_lay_out(const us_search *search, us_round round, uint64_t seed, int first_run);

/* Plays the trials that are not played yet. With no label it shows no progress. */
bool us_round_play(const us_search *search, us_round round, const char *label, const us_work *work,
                   us_error *error);

/* Gives the trials their features, by each level's norm, and the settings their means. */
void us_round_score(const us_search *search, us_round round);

/* Gives each setting its distance from `aim`, and lists them, the nearest first. */
void us_rank_settings(us_setting *settings, int count, const us_measures *aim,
                      const us_setting **ranked);

/* Gives one trial its measures. Any number of threads may. */
bool us_trial_play(const us_search *search, const us_setting *settings, us_trial *trial,
                   const us_work *work, us_error *error);

/* Plays a trial for its path. */
bool us_trial_replay(const us_search *search, const us_setting *settings, const us_trial *trial,
                     us_playthrough *out, const us_work *work, us_error *error);

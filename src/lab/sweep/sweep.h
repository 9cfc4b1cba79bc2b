/* Searching a bot's settings, and how its runs vary with them (Zini, 5.2, 5.3, 5.6 and 5.7). */
#pragma once

#include "lab/dataset/dataset.h"
#include "runtime/navigation/walkers/walkers.h"
#include "runtime/playtest/classic/classic.h"
#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/persona/persona.h"

enum { US_MOST_RANGES = 4, US_MOST_RANGE_STEPS = 101, US_MOST_TRIALS = 2000000 };
enum { US_REPEATED_SETTINGS = 10, US_REPEATS = 10 };

typedef union us_bot_settings {
    us_classic_settings classic;
    us_persona persona;
    us_walker_settings animat;
} us_bot_settings;

/* A grid takes the values. Other searches go anywhere between the first and the last. */
typedef struct us_range {
    const us_field *field;
    double values[US_MOST_RANGE_STEPS]; /* Rising. */
    int count;
} us_range;

typedef enum us_search { US_SEARCH_GRID, US_SEARCH_ANNEAL, US_SEARCH_EXPLORE } us_search;

/* By us_search, then NULL. */
extern const char *const us_search_names[];

typedef struct us_sweep_plan {
    const us_dataset *dataset;
    us_level_entry *entry; /* If nobody played it, the sweep gives it the norm of the bots' runs. */
    const us_player_kind *kind;
    us_bot_settings base;
    us_range ranges[US_MOST_RANGES];
    int range_count;
    us_search search;
    int tries, runs;        /* Settings, unless on a grid; and the runs that each plays. */
    const us_measures *aim; /* The features to come near; NULL without people. */
} us_sweep_plan;

typedef struct us_setting {
    double values[US_MOST_RANGES];
    int round;
    us_measures mean; /* Of its runs' features. */
    double distance;  /* From that to the aim; NAN without one. */
} us_setting;

typedef struct us_trial {
    int setting;
    uint64_t seed;
    bool played, finished;
    us_measures measures, features;
} us_trial;

/* After the search's own come the repeats: a few of its settings again, the best first, on fresh
 * seeds. */
typedef struct us_sweep {
    us_sweep_plan plan;
    us_setting *settings;
    us_trial *trials;
    int setting_count, trial_count; /* Of the search. */
    int best;                       /* -1 without an aim. */
    int repeated[US_REPEATED_SETTINGS], repeat_count;
} us_sweep;

/* On a grid, each trial of the search then has its setting and its seed. */
bool us_sweep_lay_out(us_sweep *sweep, const us_sweep_plan *plan, us_pool *pool, us_error *error);

/* Gives one such trial its measures. Any number of threads may. */
bool us_sweep_play(const us_sweep *sweep, int trial, const us_work *work, us_error *error);

/* Searches, and plays each trial that is not played yet. */
bool us_sweep_run(us_sweep *sweep, const us_work *work, us_error *error);

/* Plays a trial again. */
bool us_sweep_replay(const us_sweep *sweep, int trial, us_playthrough *out, const us_work *work,
                     us_error *error);

/* From a share of the range to a value, and back. A range that spans a factor of ten is taken in
 * ratios. */
double us_range_value(const us_range *range, double share);
double us_range_share(const us_range *range, double value);

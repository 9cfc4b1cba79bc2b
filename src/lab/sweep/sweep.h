/* Searching a bot's settings, and how its runs vary with them (Zini, 5.2, 5.3, 5.6 and 5.7). */
#pragma once

#include "lab/sweep/search.h"
#include "lab/text/text.h"

enum { US_MOST_VARIED = 4, US_MOST_TRIALS = 2000000 };
enum { US_REPEATED_SETTINGS = 10, US_REPEATS = 10 };

typedef enum us_search_method {
    US_SEARCH_GRID,
    US_SEARCH_ANNEAL,
    US_SEARCH_EXPLORE
} us_search_method;

/* By us_search_method, then NULL. */
extern const char *const us_search_names[];

typedef struct us_sweep_plan {
    const us_dataset *dataset;
    us_level_entry *level; /* If nobody played it, the sweep gives it the norm of the bots' runs. */
    us_search_space space;
    us_search_method method;
    int tries, runs;        /* Settings, unless on a grid; and the runs that each plays. */
    const us_measures *aim; /* The features to come near; NULL without people. */
} us_sweep_plan;

/* After the search's own come the repeats: a few of its settings again, the best first, on fresh
 * seeds. */
typedef struct us_sweep {
    us_sweep_plan plan;
    us_search search;
    us_setting *settings;
    us_trial *trials;
    int setting_count, trial_count; /* Of the search. */
    int best;                       /* -1 without an aim. */
    int repeated[US_REPEATED_SETTINGS], repeat_count;
} us_sweep;

/* On a grid, each trial of the search then has its setting and its seed. */
bool us_sweep_lay_out(us_sweep *sweep, const us_sweep_plan *plan, us_pool *pool, us_error *error);

/* Searches, and plays each trial that is not played yet. */
bool us_sweep_run(us_sweep *sweep, const us_work *work, us_error *error);

/* Such as "alpha=0.3,memory=90", as it would follow a bot's name. */
void us_put_setting(us_text *out, const us_sweep *sweep, int setting);

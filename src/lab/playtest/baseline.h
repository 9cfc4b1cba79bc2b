/* Whether a level has become worse than it was in an earlier summary.json. */
#pragma once

#include "lab/text/json.h"
#include "understudy/playtest.h"

enum { US_MOST_KEPT_TIMES = 200 };

/* Finishing times that stand for any number of runs: evenly spaced by rank, and rising. One that
 * did not finish is infinite. */
typedef struct us_kept_times {
    double of[US_MOST_KEPT_TIMES];
    int count;
} us_kept_times;

us_kept_times us_keep_times(const us_figures *figures);

/* All that is compared of one level. */
typedef struct us_standing {
    us_kept_times times;
    double finished, median, time_limit;
    int runs;
    int traps; /* -1 if a search was cut short. */
    bool can_be_finished;
} us_standing;

typedef struct us_baseline {
    const char **names;
    us_standing *levels;
    int count;
} us_baseline;

bool us_baseline_read(us_baseline *baseline, const char *path, us_pool *pool, us_error *error);

/* NULL if it has no such level. */
const us_standing *us_baseline_find(const us_baseline *baseline, const char *name);

typedef enum us_trend { US_BETTER = -1, US_NO_CHANGE, US_WORSE } us_trend;

/* One figure of a level, then and now. */
typedef struct us_shift {
    double before, now;
    int figure;
    us_trend trend;
} us_shift;

enum { US_SHIFT_COUNT = 4 };
/* By figure. */
extern const char *const us_shift_figures[US_SHIFT_COUNT];

/* So many `levels` are compared in all. Noise makes one of them seem worse in one report of 100. */
void us_baseline_compare(const us_standing *before, const us_playtest_summary *now, int levels,
                         us_shift shifts[US_SHIFT_COUNT]);

/* Of one that has a trend: "its traps rose from 0 to 1". */
void us_put_shift(us_text *out, const us_shift *shift);

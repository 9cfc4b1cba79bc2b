/* Whether a level has become worse than it was in an earlier summary.json. */
#pragma once

#include "lab/text/json.h"
#include "understudy/playtest.h"

/* All that is compared of one level. A time that too few runs reached is infinite. */
typedef struct us_standing {
    bool can_be_finished;
    int traps; /* -1 if a search was cut short, or none was made. */
    int runs;
    double finished, median;
    us_interval median_interval;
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
/* By figure, as requirements name them. */
extern const char *const us_shift_figures[US_SHIFT_COUNT];

/* So many `levels` are compared in all. Noise makes one of them seem worse in one report of 100. */
void us_baseline_compare(const us_standing *before, const us_playtest_summary *now, int levels,
                         us_shift shifts[US_SHIFT_COUNT]);

/* Of one that has a trend: "the median time rose from 1 min 5 s to 2 min". */
void us_put_shift(us_text *out, const us_shift *shift);

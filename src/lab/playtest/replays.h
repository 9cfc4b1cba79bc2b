/* The few whole runs that a report plays back. */
#pragma once

#include "runtime/playtest/figures/tally.h"

enum { US_MOST_REPLAYS = 64 };

typedef struct us_replay {
    const char *name;
    int number, group;
    bool finished;
    us_path path; /* Thinned, with time counted from 0. */
    const float *found_at;
} us_replay;

/* Starts as {0}. */
typedef struct us_replays {
    us_replay of[US_MOST_REPLAYS];
    int count;
} us_replays;

/* Whether the next run is one of the first dozen, or of the first two of its group. */
bool us_replays_want(const us_replays *replays, int group);

/* Keeps the tally's run of this number, unless it is kept already. Returns its name as kept, or
 * NULL on failure. */
const char *us_replays_keep(us_replays *replays, const us_tally *tally, int number,
                            const char *name, const us_path *path, us_pool *pool, us_error *error);

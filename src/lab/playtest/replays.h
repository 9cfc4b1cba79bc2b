/* The few whole runs that a report plays back. */
#pragma once

#include "runtime/playtest/explore/playthrough.h"

enum { US_MOST_REPLAYS = 72 };

typedef struct us_replay {
    const char *name;
    int number, group;
    bool finished;
    us_path path; /* Once kept: thinned, with time counted from 0. */
    const float *found_at;
    const us_turn *turns; /* Where there are none, only keys are known to open doors. */
    int turn_count;
} us_replay;

/* Starts as {0}. */
typedef struct us_replays {
    us_replay of[US_MOST_REPLAYS];
    int count;
} us_replays;

/* Whether the next run is one of the first dozen, or of the first two of its group. */
bool us_replays_want(const us_replays *replays, int group);

/* Keeps a copy of a run, unless one of its number is kept already. Returns its name as kept, or
 * NULL on failure. */
const char *us_replays_keep(us_replays *replays, const us_replay *run, int targets, us_pool *pool,
                            us_error *error);

/* Of the run of this number; NULL unless it is kept. */
const char *us_replays_name(const us_replays *replays, int number);

/* One match of any game, between built-in bots, other programs, or both. */
#pragma once

#include "lab/programs/player.h"
#include "lab/recordings/rerun.h"
#include "understudy/director.h"

typedef struct us_bout_plan {
    const json_t *scene;
    uint64_t seed;
    const char *folders[US_MOST_BUILT_IN_SEATS]; /* Of the programs, by seat. */
    const us_sandbox *sandbox;                   /* Needed only if there are any. */
    bool recorded;
    /* If not 0, it is left unfinished once it has been timed for so long, after some turns to warm
     * up. */
    double timed_seconds;
} us_bout_plan;

/* Lists are by seat. */
typedef struct us_bout {
    us_status status;
    double scores[US_MOST_BUILT_IN_SEATS];
    us_conduct conduct[US_MOST_BUILT_IN_SEATS]; /* One with a fault has forfeited. */
    int ticks;
    double seconds, spent; /* On the game's clock, and on ours. */
    double pace;           /* Our seconds for each tick, while it was timed. */
    json_t *recording;     /* All but its "run" and "player". */
    json_t *learnt;
} us_bout;

/* A program's fault is no failure. Free it even after one. */
bool us_bout_play(us_bout *bout, const us_bout_plan *plan, us_error *error);
void us_bout_free(us_bout *bout);

/* Between two. If both forfeit, both have lost. */

us_outcome us_bout_outcome(const us_bout *bout, int seat);

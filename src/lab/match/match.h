/* One match of any game, between built-in bots, other programs, or both. */
#pragma once

#include "lab/programs/player.h"
#include "lab/recordings/rerun.h"
#include "understudy/director.h"

typedef struct us_match_spec {
    const json_t *scene;
    uint64_t seed;
    const char *folders[US_MOST_BUILT_IN_SEATS]; /* Of the programs, by seat. */
    const us_sandbox *sandbox;                   /* Needed only if there are any. */
    bool recorded;
    /* If not 0, it is left unfinished once it has been timed for so long, after some turns to warm
     * up. */
    double timed_seconds;
} us_match_spec;

/* Lists are by seat. */
typedef struct us_match_result {
    us_status status;
    double scores[US_MOST_BUILT_IN_SEATS];
    us_conduct conduct[US_MOST_BUILT_IN_SEATS]; /* One with a fault has forfeited. */
    int ticks;
    double seconds, spent; /* On the game's clock, and on ours. */
    double pace;           /* Our seconds for each tick, while it was timed. */
    json_t *recording;     /* All but its "run" and "player". */
    json_t *learnt;
} us_match_result;

/* A program's fault is no failure. Free it even after one. */
bool us_play_match(us_match_result *result, const us_match_spec *plan, us_error *error);
void us_match_result_free(us_match_result *result);

/* Between two. If both forfeit, both have lost. */
us_outcome us_match_outcome(const us_match_result *result, int seat);

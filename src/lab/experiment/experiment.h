/* Boriero's experiment (chapter 6), with scripts for people: two groups each play a few games of
 * towers, and each group meets its own robot. */
#pragma once

#include "lab/platform/work.h"
#include "runtime/games/towers/runner.h"
#include "runtime/match/catalogue.h"
#include "understudy/director.h"

enum { US_EXPERIMENT_GROUPS = 2 };

typedef struct us_experiment_settings {
    const char *robots[US_EXPERIMENT_GROUPS]; /* As "hard" or "adaptive:senses=truth". */
    const char *player;                       /* The same; NULL for a range of abilities. */
    int players, games;                       /* In each group, and for each player. */
    uint64_t seed;
} us_experiment_settings;

typedef struct us_experiment_game {
    us_outcome outcome; /* For the player. */
    double seconds;
} us_experiment_game;

/* Starts as {settings}. */
typedef struct us_experiment {
    const us_experiment_settings *settings;
    us_setup setups[US_EXPERIMENT_GROUPS];
    /* By group, then by player from the slowest, then by game. */
    us_runner_settings *players;
    us_experiment_game *games;
    us_pool pool;
} us_experiment;

/* Reads the settings. Free it even after a failure. */
bool us_experiment_prepare(us_experiment *experiment, us_error *error);
bool us_experiment_run(us_experiment *experiment, const us_work *work, us_error *error);
void us_experiment_free(us_experiment *experiment);

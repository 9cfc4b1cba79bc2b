/* What is kept of many runs on one level: a few numbers each, and a few whole runs to show. */
#pragma once

#include "runtime/playtest/figures/heat.h"
#include "understudy/explore.h"

enum { US_MOST_REPLAYS = 64 };

/* A run as the tally takes it in. */
typedef struct us_result {
    const char *name;
    int number; /* Its place among the runs that the tally is given, from 0. */
    int group;  /* Its style, or the part that a bot played. */
    const us_path *path;
    bool finished;
    const float *found_at; /* For each target; INFINITY if never. */
} us_result;

typedef struct us_replay {
    const char *name;
    int number, group;
    bool finished;
    us_path path; /* Thinned, with time counted from 0. */
    float *found_at;
} us_replay;

typedef struct us_tally {
    const us_level *level;
    const us_explore_rules *rules;
    us_pool *pool;
    int count;
    int *groups;
    double *finished_at; /* INFINITY for a run that did not finish. */
    float *lengths;
    float *found_at; /* Run after run. */
    int gave_up;
    double seconds_given_up; /* The sum of those runs' lengths. */
    double longest;          /* Of any run, finished or not. */
    us_heat heat;
    us_replay replays[US_MOST_REPLAYS]; /* The first dozen runs, and the first two of each group. */
    int replay_count;
} us_tally;

/* What a tally of so many runs will take. */
double us_tally_bytes(const us_level *level, int runs);

/* Of runs on the tiling's level, under its rules. Fails if that is NULL, leaving `error` as it is.
 */
us_tally *us_tally_create(const us_tiling *tiling, int most_runs, us_pool *pool, us_error *error);

bool us_tally_add(us_tally *tally, const us_result *result, us_error *error);

/* Keeps to show a run that was added before. Returns its name as kept, or NULL on failure. */
const char *us_tally_show(us_tally *tally, const us_result *result, us_error *error);

/* What is kept of many runs on one level: a few numbers each, and their heat. */
#pragma once

#include "runtime/playtest/figures/heat.h"
#include "understudy/playtest.h"

/* A run, by a bot or a person, as the tally takes it in. */
typedef struct us_tallied_run {
    int group; /* Its style, or the part that a bot played. */
    const us_path *path;
    bool finished;
    const float *found_at; /* For each target; INFINITY if never. */
} us_tallied_run;

/* When a run of some group reached some end; INFINITY if it never did. */
typedef struct us_arrival {
    float time;
    int group;
} us_arrival;

typedef struct us_tally {
    const us_level *level;
    const us_explore_rules *rules;
    int count, most_runs;
    int *groups;
    double *finished_at; /* INFINITY for a run that did not finish. */
    float *lengths;
    float *found_at; /* Run after run. */
    int gave_up;
    double seconds_given_up; /* The sum of those runs' lengths. */
    double longest;          /* Of any run, finished or not. */
    us_heat heat;

    /* As of the last us_figures_update(). With their room here, that cannot fail. */
    us_figures figures;
    us_arrivals *target_arrivals;
    double *finish_times, *scratch;
    /* Soonest first: room for `most_runs` at the finish, and then as many at each target. */
    us_arrival *sorted;
    int sorted_count;
    us_arrival *fresh; /* Room to sort the runs since. */
} us_tally;

/* What a tally of so many runs will take. */
double us_tally_bytes(const us_level *level, int runs);

/* Of runs on the tiling's level, under its rules. Fails if that is NULL, leaving `error` as it is.
 */
us_tally *us_tally_create(const us_tiling *tiling, int most_runs, us_pool *pool, us_error *error);

void us_tally_add(us_tally *tally, const us_tallied_run *run);

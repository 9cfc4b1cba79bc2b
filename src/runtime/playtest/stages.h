/*
 * The inside of a us_playtest, and its stages in order. us_playtest_step() takes them for one
 * level. The command takes the same ones, but plays many levels at once and may have runs from
 * shards.
 */
#pragma once

#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/figures/figures.h"
#include "runtime/playtest/figures/forecast.h"
#include "runtime/playtest/figures/tolls.h"
#include "runtime/playtest/findings/findings.h"
#include "runtime/playtest/lineup.h"
#include "runtime/playtest/pacing/pacing.h"
#include "runtime/playtest/proof/proof.h"

struct us_playtest {
    const us_level *level;
    us_explore_rules rules;
    us_reach reach;
    us_prover prover;
    bool *reachable; /* By target, as far as those two can tell. */
    const us_tiling *tiling;
    us_scope scope;

    /* From us_playtest_begin() on. */
    const us_lineup *lineup;
    uint64_t seed;
    int *part_of_run;
    us_tally *tally;
    us_event_counts counts;
    us_findings findings;
    us_pacing_tally pacing;
    us_tolls tolls, part_tolls[US_MOST_PERSONAS];

    us_playtest_summary result;
    us_persona_figures parts[US_MOST_PERSONAS];
    const us_persona_figures *listed_parts[US_MOST_PERSONAS];
    us_arrivals *part_targets; /* Part after part. */
    us_heat_map heat;
    us_kept_forecast forecast;

    struct us_stepper *stepper; /* NULL unless us_playtest_create() made it. */
    us_pool pool;
};

/* One bot's run. Starts as {0}, and can be played into again and again. */
typedef struct us_run_record {
    us_playthrough playthrough;
    us_run_events events;
    us_goal_visits visits;
} us_run_record;

void us_run_record_free(us_run_record *record);

/* A playtest with what follows from the level alone, to end with us_playtest_free(). NULL on
 * failure. */
us_playtest *us_playtest_open(const us_level *level, const us_explore_rules *rules,
                              us_error *error);

/* Says who plays, words the warnings, and makes room for the runs. The lineup must outlive it. */
bool us_playtest_begin(us_playtest *test, const us_lineup *lineup, uint64_t seed, int most_runs,
                       us_error *error);

/* Who plays the run of this number, and from what seed. */
us_playthrough_plan us_playtest_plan(const us_playtest *test, int run);
/* Plays the run of this number. Any number of threads may. `may_go_on` is as a playthrough's. */
bool us_playtest_play(const us_playtest *test, int run, us_run_record *record,
                      bool (*may_go_on)(const void *context, us_error *error), const void *context,
                      us_error *error);

/* Adds the next run. Taking them in order of number is what makes the sums the same every time. */
void us_playtest_count(us_playtest *test, int run, const us_run_record *record);

/* Brings the result up to date with the runs counted. */
void us_playtest_sum_up(us_playtest *test);

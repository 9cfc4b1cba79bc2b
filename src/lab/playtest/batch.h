/* What `playtest` and `compare` work on: a playtest of each level, and all that goes round them. */
#pragma once

#include "lab/command/warnings.h"
#include "lab/dataset/inputs.h"
#include "lab/levels/maps/level_map.h"
#include "lab/output/output.h"
#include "lab/playtest/baseline.h"
#include "lab/playtest/edits/suggestion.h"
#include "lab/playtest/fit/trust.h"
#include "lab/playtest/options.h"
#include "lab/playtest/replays.h"
#include "lab/playtest/requirement.h"
#include "lab/styles/report/findings.h"
#include "lab/sweep/reproduce.h"
#include "runtime/playtest/lineup.h"
#include "understudy/playtest.h"

enum { US_PLAYTEST_REPORT, US_PLAYTEST_SUMMARY, US_PLAYTEST_RUNS, US_PLAYTEST_FILES };
enum { US_MOST_LEVEL_ANSWERS = 9 };

_Static_assert((int)US_MOST_STYLES <= US_MOST_PERSONAS, "a lineup may have a robot for each style");

/* One level, and how it went. */
typedef struct us_batch_level {
    const us_level_entry *entry;
    us_map map;             /* Its id is the level's place among the dataset's. */
    const us_grid *reached; /* The floors that a player can get to. */
    us_playtest *test;
    const us_playtest_summary *result; /* The playtest's: all that reports say of the bots' runs. */
    const us_figures *people;          /* NULL if nobody played it. */
    us_heat_map people_heat;
    const us_forecast *forecast;   /* The result's, narrowed by those people. NULL for robots. */
    const char *forecast_lines[2]; /* Its ranges; and how the level is unlike the data, if it is. */
    int forecast_line_count;
    us_replays bot_replays, people_replays;
    const char **examples; /* The name of each finding's run, among the replays. */
    us_suggestion suggestion;
    const char *answers[US_MOST_LEVEL_ANSWERS];
    int answer_count;
    const us_standing *before;       /* In the baseline; NULL if it has no such level. */
    us_shift shifts[US_SHIFT_COUNT]; /* Since then. */
    us_text fault, warnings;         /* As lines. The first says why nobody can finish, if so. */
} us_batch_level;

/* A level of a batch that has no start, or nothing to find. */
typedef struct us_unplayed {
    const us_level_entry *entry;
    us_error cause;
} us_unplayed;

/* One requirement on one level. */
typedef struct us_check {
    const char *text;
    const us_level_entry *entry;
    const us_batch_level *level; /* NULL for one that fails with no run: "can be finished". */
    us_requirement requirement;
    bool lacks_target;
    bool renumbered; /* Its target goes by another number in the report than in its text. */
    us_check_result result;
    int runs; /* By which it was judged. */
} us_check;

typedef enum us_cast_origin { US_CAST_BUILT_IN, US_CAST_GIVEN, US_CAST_FITTED } us_cast_origin;

/* Starts as {0} but for its options. */
typedef struct us_batch {
    us_playtest_options options;
    us_inputs inputs;
    us_output output;
    bool writes_runs;  /* Whether that has a runs.csv. */
    bool takes_people; /* Whether the command does, so that its report may suggest it. */

    us_lineup lineup;
    const us_cast *cast; /* NULL unless the bots are personas. */
    us_cast_origin origin;
    us_trust trust;
    us_provenance
        tested; /* The cast's `fitted`, with the range of time that the recordings show. */
    const us_style_findings *styles;      /* NULL without recordings. */
    const us_reproduction *reproductions; /* NULL unless robot i was fitted to style i. */

    us_batch_level *levels;
    int level_count;
    us_unplayed *unplayed;
    int unplayed_count;
    us_check *checks;
    int check_count;
    us_text warnings; /* As lines: those that are of no one level. */
} us_batch;

/* What `playtest` and `compare` work on: a playtest of each level, and all that goes round them. */
#pragma once

#include "lab/command/warnings.h"
#include "lab/dataset/inputs.h"
#include "lab/levels/maps/level_map.h"
#include "lab/output/output.h"
#include "lab/playtest/compare/edit.h"
#include "lab/playtest/fit/trust.h"
#include "lab/playtest/options.h"
#include "lab/playtest/replays.h"
#include "lab/playtest/requirement.h"
#include "lab/styles/report/findings.h"
#include "lab/sweep/reproduce.h"
#include "runtime/playtest/stages.h"

enum { US_PLAYTEST_REPORT, US_PLAYTEST_SUMMARY, US_PLAYTEST_RUNS, US_PLAYTEST_FILES };
enum { US_MOST_LEVEL_ANSWERS = 6 };
/* While a check is too close to call, the runs on its level are doubled, up to so many. */
enum { US_MOST_RUNS_FOR_A_CHECK = 3200 };

_Static_assert((int)US_MOST_STYLES <= US_MOST_PERSONAS, "a lineup may have a robot for each style");

/* One level, and how it went. */
typedef struct us_batch_level {
    const us_level_entry *entry;
    us_map map; /* Its id is the level's place among the dataset's. */
    us_playtest test;
    const us_figures *bots;   /* The playtest's. */
    const us_figures *people; /* NULL if nobody played it. */
    const us_heat *people_heat;
    us_replays bot_replays, people_replays;
    const char *examples[US_MOST_FINDINGS]; /* The name of each finding's run, among the replays. */
    const char *answers[US_MOST_LEVEL_ANSWERS];
    int answer_count;
    us_text fault, warnings; /* As lines. The first says why nobody can finish, if so. */
} us_batch_level;

/* A level of a batch that has no start, or nothing to find. */
typedef struct us_unplayed {
    const us_level_entry *entry;
    us_error cause;
} us_unplayed;

/* `target` may be US_THE_FINISH. */
static inline const us_arrivals *us_part_arrivals(const us_batch_level *level, int part,
                                                  int target) {
    const us_persona_figures *figures = &level->test.result.personas[part];
    return target == US_THE_FINISH ? &figures->finish : &figures->targets[target];
}

/* One requirement on one level. */
typedef struct us_check {
    const char *text;
    const us_level_entry *entry;
    const us_batch_level *level; /* NULL for one that fails with no run: "can be finished". */
    us_requirement requirement;
    bool lacks_target;
    us_check_result result;
    int runs; /* By which it was judged. */
} us_check;

typedef enum us_cast_origin { US_CAST_BUILT_IN, US_CAST_GIVEN, US_CAST_FITTED } us_cast_origin;

typedef struct us_batch {
    us_playtest_options options;
    us_inputs inputs;
    us_output output;

    us_lineup lineup;
    const us_cast *cast; /* NULL unless the bots are personas. */
    us_cast_origin origin;
    us_trust trust;
    const us_style_findings *styles;      /* NULL without recordings. */
    const us_reproduction *reproductions; /* NULL unless robot i was fitted to style i. */

    us_batch_level *levels;
    int level_count;
    us_unplayed *unplayed;
    int unplayed_count;
    us_check *checks;
    int check_count;
    us_text warnings; /* As lines: those that are of no one level. */

    us_edit edit;    /* Between two versions. */
    bool renumbered; /* Whether the new one's things took other numbers, to match the old's. */
} us_batch;

/* What a command writes besides runs.csv: its report, its summary, and its words for the terminal.
 */
typedef bool us_batch_writer(us_batch *batch, us_text *report, json_t **summary, us_text *digest,
                             us_error *error);

/* Takes every step for the options' levels. With `versions` it keeps no runs.csv. */
bool us_batch_run(const us_playtest_options *options, us_batch_writer *write, us_error *error);

/* Fills `levels` with those that can be played, and with what can be reached on each. */
bool us_batch_open_levels(us_batch *batch, us_error *error);

bool us_batch_list_checks(us_batch *batch, us_error *error);
/* Judges a level's checks by its runs so far. Returns whether more runs might change a verdict. */
bool us_batch_judge(us_batch *batch, const us_batch_level *level);
/* "on museum, where it is 0.925 after 3,200 runs". */
void us_batch_put_outcome(us_text *out, const us_batch *batch, const us_check *check);
/* Fails with US_ERROR_CHECK, and names them, if any check failed. */
bool us_batch_passes(const us_batch *batch, us_error *error);
/* For the terminal, if none did. */
void us_batch_put_passes(us_text *out, const us_batch *batch);
json_t *us_batch_checks_json(const us_batch *batch);

/* Keeps the warnings given so far with their levels, and adds those of the levels' own faults. */
void us_batch_warn(us_batch *batch);

/* Settles who plays: the bots that were asked for, or ones fitted to the people. */
bool us_batch_cast(us_batch *batch, us_error *error);

/* Gives each level's playtest its bots, and room for its runs. */
bool us_batch_begin(us_batch *batch, us_error *error);

/* Plays every level, writes the runs as they end, and fills `levels` but for their words. */
bool us_batch_play(us_batch *batch, us_error *error);

/* Plays the options' shard of the runs, and writes it. */
bool us_batch_play_shard(us_batch *batch, us_error *error);

/* Sums up the recorded runs on each level, as the bots' are. */
bool us_batch_tally_people(us_batch *batch, us_error *error);

/* Puts each level's figures into sentences. */
bool us_batch_answer(us_batch *batch, us_error *error);

/* Sentences on how far the bots can be taken for people, and on whether they give up. */
us_error us_batch_caveat(const us_batch *batch);
const char *us_batch_patience(const us_batch *batch);

/* "People", unless the recordings were made by bots. */
const char *us_batch_recorded_label(const us_batch *batch);

void us_batch_put_report(us_text *out, const us_batch *batch);
/* Parts of that report. */
void us_batch_put_level(us_text *out, const us_batch *batch, int index);
void us_batch_put_findings(us_text *out, const us_batch *batch, int index);
void us_batch_put_trust(us_text *out, const us_batch *batch);
void us_batch_put_checks(us_text *out, const us_batch *batch);
void us_batch_put_rules(us_text *out, const us_batch *batch);

json_t *us_batch_json(const us_batch *batch);

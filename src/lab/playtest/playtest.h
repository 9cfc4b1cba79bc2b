/* A playtest, as the steps of the job hand it on. `compare` takes the same steps. */
#pragma once

#include "lab/command/warnings.h"
#include "lab/dataset/inputs.h"
#include "lab/levels/maps/level_map.h"
#include "lab/output/output.h"
#include "lab/playtest/compare/edit.h"
#include "lab/playtest/fit/trust.h"
#include "lab/playtest/options.h"
#include "lab/playtest/requirement.h"
#include "lab/styles/report/findings.h"
#include "lab/sweep/reproduce.h"
#include "runtime/playtest/findings/findings.h"
#include "runtime/playtest/lineup.h"

enum { US_PLAYTEST_REPORT, US_PLAYTEST_SUMMARY, US_PLAYTEST_RUNS, US_PLAYTEST_FILES };
enum { US_MOST_LEVEL_ANSWERS = 6 };
/* While a check is too close to call, the runs on its level are doubled, up to so many. */
enum { US_MOST_RUNS_FOR_A_CHECK = 3200 };

_Static_assert((int)US_MOST_STYLES <= US_MOST_PERSONAS, "a lineup may have a robot for each style");

/* A finding in words, with the run that shows it. */
typedef struct us_remark {
    const char *sentence;
    const char *run; /* Among the level's replays. */
    double time;
} us_remark;

/* How one level went. */
typedef struct us_level_result {
    const us_level_entry *entry;
    us_map map; /* Its id is the level's place among the dataset's. */
    us_reach reach;
    const us_tiling *tiling;
    const us_figures *bots;
    const us_figures *people; /* NULL if nobody played it. */
    us_arrivals *parts;       /* Part after part: the finish, and then each target. */
    us_census census;
    us_findings findings;
    us_remark remarks[US_MOST_FINDINGS];
    const char *answers[US_MOST_LEVEL_ANSWERS];
    int answer_count;
    us_text fault, warnings; /* As lines. The first says why nobody can finish, if so. */
} us_level_result;

bool us_level_can_be_finished(const us_level_result *level);
/* The share of the floor that cannot be reached. */
double us_level_cut_off(const us_level_result *level);

/* A level of a batch that has no start, or nothing to find. */
typedef struct us_unplayed {
    const us_level_entry *entry;
    us_error cause;
} us_unplayed;

/* `target` may be US_THE_FINISH. */
static inline us_arrivals *us_part_arrivals(const us_level_result *level, int part, int target) {
    return &level->parts[part * (level->entry->level->target_count + 1) + target + 1];
}

/* One --require on one level. */
typedef struct us_check {
    const char *text;
    const us_level_entry *entry;
    const us_level_result *level; /* NULL for one that fails with no run: "can be finished". */
    us_requirement requirement;
    bool lacks_target;
    us_check_result result;
    int runs; /* By which it was judged. */
} us_check;

typedef enum us_cast_origin { US_CAST_BUILT_IN, US_CAST_GIVEN, US_CAST_FITTED } us_cast_origin;

typedef struct us_playtest {
    us_playtest_options options;
    us_inputs inputs;
    us_output output;

    us_lineup lineup;
    const us_cast *cast; /* NULL unless the bots are personas. */
    us_cast_origin origin;
    us_trust trust;
    const us_style_findings *styles;      /* NULL without recordings. */
    const us_reproduction *reproductions; /* NULL unless robot i was fitted to style i. */

    us_level_result *levels;
    int level_count;
    us_unplayed *unplayed;
    int unplayed_count;
    us_check *checks;
    int check_count;
    us_text warnings; /* As lines: those that are of no one level. */

    us_edit edit;    /* Between two versions. */
    bool renumbered; /* Whether the new one's things took other numbers, to match the old's. */
} us_playtest;

/* What a job writes besides runs.csv: its report, its summary, and its words for the terminal. */
typedef bool us_playtest_writer(us_playtest *playtest, us_text *report, json_t **summary,
                                us_text *digest, us_error *error);

/* Takes every step for the options' levels. With `versions` it keeps no runs.csv. */
bool us_playtest_take_steps(const us_playtest_options *options, us_playtest_writer *write,
                            us_error *error);

/* Fills `levels` with those that can be played, and with what can be reached on each. */
bool us_playtest_survey(us_playtest *playtest, us_error *error);

bool us_playtest_list_checks(us_playtest *playtest, us_error *error);
/* Judges a level's checks by its runs so far. Returns whether more runs might change a verdict. */
bool us_playtest_judge(us_playtest *playtest, const us_level_result *level);
/* Fails with US_ERROR_CHECK, and names them, if any check failed. */
bool us_playtest_passes(const us_playtest *playtest, us_error *error);
/* For the terminal, if none did. */
void us_playtest_put_passes(us_text *out, const us_playtest *playtest);
json_t *us_playtest_checks_json(const us_playtest *playtest);

/* Keeps the warnings given so far with their levels, and adds those of the levels' own faults. */
bool us_playtest_warn(us_playtest *playtest, us_error *error);

/* Settles who plays: the bots that were asked for, or ones fitted to the people. */
bool us_playtest_cast(us_playtest *playtest, us_error *error);

/* Plays every level, writes the runs as they end, and fills `levels` but for their words. */
bool us_playtest_play(us_playtest *playtest, us_error *error);

/* Plays the options' shard of the runs, and writes it. */
bool us_playtest_play_shard(us_playtest *playtest, us_error *error);

bool us_playtest_answer(us_playtest *playtest, us_level_result *level, us_error *error);
bool us_playtest_remark(us_playtest *playtest, us_level_result *level, us_error *error);

/* Sentences on how far the bots can be taken for people, and on whether they give up. */
const char *us_playtest_caveat(const us_playtest *playtest);
const char *us_playtest_patience(const us_playtest *playtest);

/* "People", unless the recordings were made by bots. */
const char *us_playtest_recorded_label(const us_playtest *playtest);

void us_playtest_put_report(us_text *out, const us_playtest *playtest);
/* Parts of that report. */
void us_playtest_put_level(us_text *out, const us_playtest *playtest, int index);
void us_playtest_put_findings(us_text *out, const us_playtest *playtest, int index);
void us_playtest_put_trust(us_text *out, const us_playtest *playtest);
void us_playtest_put_checks(us_text *out, const us_playtest *playtest);
void us_playtest_put_rules(us_text *out, const us_playtest *playtest);

json_t *us_playtest_json(const us_playtest *playtest);

/* The steps that `playtest` and `compare` take with a batch, in order. Each command.c calls them.
 */
#pragma once

#include "lab/playtest/batch.h"
#include "runtime/playtest/explore/playthrough.h"

/* Reads the levels, rules, cast and recordings. */
bool us_batch_read(us_batch *batch, us_error *error);

/* Fills `levels` with those that can be played, and with what can be reached on each. */
bool us_batch_open_levels(us_batch *batch, us_error *error);

/* Opens the output, if it has one and is no shard; settles who plays; and makes room for the runs.
 */
bool us_batch_prepare(us_batch *batch, us_error *error);

/* Plays the options' shard of the runs, and writes it, in place of all the steps below. */
bool us_batch_play_shard(us_batch *batch, us_error *error);

/* Keeps the warnings given so far with their levels, and adds those of the levels' own faults. */
void us_batch_warn(us_batch *batch);
/* Gives one more. */
void us_batch_warn_of(us_batch *batch, us_batch_level *level, const char *warning);

/* Fails if the disk is too small for so many more runs on `count` levels from `first`: in runs.csv,
 * or for a shard its share of them. */
bool us_batch_check_disk(const us_batch *batch, int first, int count, int runs, us_error *error);

/* Makes `rows` those of one run in that file. */
void us_batch_make_rows(us_text *rows, const us_batch *batch, int level, int run,
                        const us_playthrough *played);

/* Plays the runs that were asked for on every level, and writes them as they end. */
bool us_batch_play(us_batch *batch, us_error *error);

/* In place of that, for a batch of one level: plays up to so many of those that are left. */
bool us_batch_play_more(us_batch *batch, int runs, us_error *error);
/* Judges the checks of `count` levels from `first`. While one is too close to call, all of those
 * levels get more runs. */
bool us_batch_settle_checks(us_batch *batch, int first, int count, us_error *error);

/* Keeps a replay for each finding. */
bool us_batch_keep_examples(us_batch *batch, us_error *error);

/* Sums up the recorded runs on each level, as the bots' are. */
bool us_batch_tally_people(us_batch *batch, us_error *error);

/* Writes the report and the summary, and prints the digest or the summary. It frees all three. */
bool us_batch_write(us_batch *batch, us_text *report, json_t *summary, us_text *digest,
                    us_error *error);

/* Always called last. */
void us_batch_free(us_batch *batch);

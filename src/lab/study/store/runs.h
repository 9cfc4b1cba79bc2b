/* The runs in a study's database. Rows and recordings that are given are held by the store. */
#pragma once

#include "lab/database/store.h"
#include "lab/logs/list.h"
#include "lab/platform/work.h"
#include "lab/recordings/recording.h"

/* "status", "ticks", "hash" and "notes"; NULL before a task's first batch. */
json_t *us_store_progress(us_store *store, int64_t task);

/* Adds a batch that began at `first_tick` and brought the match to where it is. */
void us_store_batch(us_store *store, int64_t task, int first_tick, const json_t *inputs,
                    const json_t *states, const us_rerun *rerun, const json_t *notes);

/* Gives a task's bots what the same bots had learnt by the end of this participant's last game with
 * them. */
void us_store_hand_on(us_store *store, int64_t participant, int64_t position);

/* With that in it. NULL if the task has no scene. */
json_t *us_store_task_scene(us_store *store, int64_t task);

/* All of a task's batches in one list. */
json_t *us_store_inputs(us_store *store, int64_t task);

/* A row a run, in order: the columns of attempts.csv, with its "task" and "scene". */
json_t *us_store_attempts(us_store *store);

/* A row for each run against an opponent: its "run" and "player", its "last" state, and the
 * "fields" of that. */
json_t *us_store_endings(us_store *store);

/* Of an attempt. */
json_t *us_store_recording(us_store *store, const json_t *attempt, bool with_inputs);

/* NULL if no run has the name. */
json_t *us_store_attempt_called(us_store *store, const char *run);

/* Whether an attempt is a run of explore that is not for practice. */
bool us_is_explored(const json_t *attempt);

/* Its texts are the attempt's. Free its path even after a failure. */
bool us_store_run(us_store *store, const json_t *attempt, us_run *run, us_error *error);

/* Adds one set of rules to those in `pooled`, which it gives back; NULL without memory. A rule on
 * which the sets differ has a list of its values. */
json_t *us_rules_pool(json_t *pooled, json_t *rules);

/* Notes an attempt's level and rules in the list, under the name that it puts in `name`. A level
 * that the list has under other rules, or with other walls, gets a name such as "hall (speed 5)".
 */
bool us_store_note_level(us_store *store, const json_t *attempt, us_run_list *list, us_text *name,
                         const us_work *work, us_error *error);

/* Adds the explored runs, with their levels and rules, as one log. */
bool us_store_read_runs(const char *path, us_run_list *list, const us_work *work, us_error *error);

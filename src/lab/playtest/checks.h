/* Which checks a playtest has, how they come out, and how that is told. */
#pragma once

#include "lab/playtest/batch.h"

/* Of the levels from `first` on. */
bool us_batch_list_checks(us_batch *batch, int first, us_error *error);
/* The runs that a level may come to have. */
int us_batch_most_runs(const us_batch *batch);
/* Judges a level's checks by its runs so far. Returns whether more runs might change a verdict. */
bool us_batch_judge(us_batch *batch, const us_batch_level *level);
/* "on museum, where it is 0.925 after 3,200 runs". */
void us_batch_put_outcome(us_text *out, const us_batch *batch, const us_check *check);
/* Whether a check of it failed, or it is worse than in the baseline. */
bool us_batch_level_fails(const us_batch *batch, const us_batch_level *level);
/* Fails with US_ERROR_CHECK, and names the causes, if that is so of any level. */
bool us_batch_passes(const us_batch *batch, us_error *error);
/* For the terminal, if no check failed. */
void us_batch_put_passes(us_text *out, const us_batch *batch);
json_t *us_batch_checks_json(const us_batch *batch);

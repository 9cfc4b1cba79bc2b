/* How the levels of a batch stand against its baseline, and how that is told. With no baseline,
 * each of these does nothing. */
#pragma once

#include "lab/playtest/batch.h"

/* Before playing. Fails if the baseline has none of the levels. */
bool us_batch_read_baseline(us_batch *batch, us_error *error);

void us_batch_find_trends(us_batch *batch);

/* The worst of its figures', or else the best. */
us_trend us_level_trend(const us_batch_level *level);

/* "it can no longer be finished, and its traps rose from 0 to 1". */
void us_put_level_shifts(us_text *out, const us_batch_level *level, us_trend trend);

/* A line for each level that has changed or is new, or one to say that none has. */
void us_batch_put_trends(us_text *lines, const us_batch *batch);

/* For a level that the baseline has. */
json_t *us_level_shifts_json(const us_batch_level *level);

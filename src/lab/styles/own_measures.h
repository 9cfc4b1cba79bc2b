/* The user's own measures of runs, from the columns of a table or of the logs themselves. */
#pragma once

#include "lab/dataset/dataset.h"

/*
 * For each run, a number under each of the choice's own names; NAN where it has none. NULL on
 * failure.
 *
 * The table at `path` has a row for each run or each player. Without one the columns are the logs',
 * and a run's last value counts.
 */
const double *us_own_measures_read(const us_feature_choice *choice, const char *path,
                                   const us_dataset *dataset, const us_work *work, us_pool *pool,
                                   us_error *error);

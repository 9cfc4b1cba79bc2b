/* The distances between every two runs on a level, and their table. */
#pragma once

#include "lab/command/results.h"
#include "lab/dataset/inputs.h"
#include "lab/statistics/clusters/cloud.h"

typedef struct us_run_matrix {
    us_metric_kind metric;
    const char **names;
    us_cloud cloud;
} us_run_matrix;

/* Fails unless all the runs are on one level. */
bool us_run_matrix_check(const us_run_list *list, us_error *error);

/* Of the inputs' recordings, in the inputs' pool. */
bool us_run_matrix_measure(us_run_matrix *m, us_inputs *inputs, const us_style_settings *settings,
                           const us_work *work, us_error *error);

/* Writes it as CSV to the file US_TABLE_FILE of `folder` or, if that is NULL, prints it in the
 * call's format. */
bool us_run_matrix_write(const us_run_matrix *m, us_output *folder, const us_call *call,
                         us_error *error);

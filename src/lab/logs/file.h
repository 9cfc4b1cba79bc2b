/* Runs in files and folders, recognised by content. */
#pragma once

#include "lab/logs/rows/record.h"

/*
 * Adds the runs of each file, and of the files in each folder and all below it. Files there that
 * hold no runs are passed over with a warning. A file named twice is read once.
 */
bool us_runs_read(us_paths paths, const us_log_choices *choices, us_run_list *list,
                  const us_work *work, us_error *error);

/* What a command that trains a bot writes: the model at -o, and its report beside it, unless that
 * is a stream. */
#pragma once

#include "lab/command/option.h"
#include "lab/command/results.h"

/* Of a us_call. */
extern const us_option us_model_option[];

/* Starts as {0}. */
typedef struct us_model_files {
    us_output model, report;
} us_model_files;

bool us_model_files_open(us_model_files *files, const us_call *call, us_paths inputs,
                         us_error *error);

/* Writes both, and prints what was asked for. */
bool us_model_files_deliver(us_model_files *files, const us_text *model, us_results *results,
                            us_error *error);

/* Always called last. */
void us_model_files_close(us_model_files *files);

/* Runs that are set beside a dataset's: measured against its own, and never fitted to. */
#pragma once

#include "lab/dataset/inputs.h"

/* Starts as {0}. */
typedef struct us_beside {
    us_inputs inputs;
    const us_run *runs;
    int count;
    int *level_of; /* Among the host's. */
    us_measures *features;
} us_beside;

/* Their files join the host's. Free their inputs even after a failure. */
bool us_beside_load(us_beside *guests, us_inputs *host, us_paths runs, us_error *error);

/* The dataset must be analysed. */
bool us_beside_measure(us_beside *guests, const us_dataset *dataset, const us_work *work,
                       us_error *error);

/* The features of a bot's path, had it been recorded as the level's runs were. */
bool us_features_as_recorded(const us_dataset *dataset, const us_level_entry *entry,
                             const us_run *run, us_measures *features, us_error *error);

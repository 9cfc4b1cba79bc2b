/* An output's files, while they are written. */
#pragma once

#include "lab/platform/pending_file.h"
#include "lab/platform/work.h"

enum { US_MOST_OUTPUT_FILES = 8 };

typedef struct us_output_file {
    const char *path;
    us_pending_file pending;
} us_output_file;

/* Starts as {0}. Other files in the folder are left alone. */
typedef struct us_output {
    const char *command; /* That writes the files. NULL replaces any file, and keeps no ledger. */
    bool no_ledger;      /* Set before opening, for a folder that is to be published. */
    const us_work
        *work; /* Hears of a file that is kept as NAME.old. Set it if people edit these results. */
    bool is_stream;    /* Its one file is a pipe, a terminal or standard output. */
    const char *stale; /* The name of an earlier run's result, which this run does not write. */
    char *folder;
    size_t made_from; /* The length of the shortest part of `folder` that we made; 0 if none. */
    us_output_file files[US_MOST_OUTPUT_FILES];
    int count;
    us_pool pool;
} us_output;

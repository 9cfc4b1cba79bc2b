/* Writing results, which appear whole or not at all, and replace only the same command's. */
#pragma once

#include "lab/platform/pending_file.h"
#include "lab/platform/work.h"
#include "lab/text/text.h"

#include <stdio.h>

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

/* Makes the folder and a draft for each name. Fails if one would replace a file in `inputs`, or one
 * that is not as this command left it. */
bool us_output_open(us_output *output, const char *command, const char *folder,
                    const char *const *names, int count, us_paths inputs, us_error *error);

/* The same for one file, by its path. A link is followed, and a stream is written to. */
bool us_output_open_file(us_output *output, const char *command, const char *path, us_paths inputs,
                         us_error *error);

/* Appends to the file that had this place among the names. */
bool us_output_write(us_output *output, int file, const us_text *text, us_error *error);

/* Gives the drafts their names, once all of them are safely on the disk. */
bool us_output_commit(us_output *output, us_error *error);

/* Always called last. Without a commit it removes the drafts, and the folders that were made. */
void us_output_close(us_output *output);

/* All of the above, for one file that is written at once. */
bool us_write_file(const char *command, const char *path, const us_text *text, us_paths inputs,
                   const us_work *work, us_error *error);

/* With any folders on its way. It may be there already. */
bool us_make_folder(const char *path, us_error *error);

/* Writes to a stream such as standard output, and flushes it. NULL takes nothing. */
bool us_print(FILE *stream, const us_text *text, us_error *error);

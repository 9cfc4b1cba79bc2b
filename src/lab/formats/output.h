/* Writing a folder of results that appears whole or not at all. */
#pragma once

#include "lab/formats/input.h"

#include <stdio.h>

enum { US_MOST_OUTPUT_FILES = 8 };

typedef struct us_output_file {
    const char *path, *draft; /* It is written under a hidden name, and renamed at the end. */
    FILE *stream;
} us_output_file;

/* Starts as {0}. Other files in the folder are left alone. */
typedef struct us_output {
    const char *command; /* That writes the files. */
    char *folder;
    size_t made_from; /* The length of the shortest part of `folder` that we made; 0 if none. */
    us_output_file files[US_MOST_OUTPUT_FILES];
    int count;
    us_pool pool;
} us_output;

/* Makes the folder and a draft for each name, unless one would replace a file in `inputs`. */
bool us_output_open(us_output *output, const char *command, const char *folder,
                    const char *const *names, int count, us_paths inputs, us_error *error);

/* The same for one file, by its path. */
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
                   us_error *error);

/* With any folders on its way. It may be there already. */
bool us_make_folder(const char *path, us_error *error);

/* Writes to a stream such as standard output, and flushes it. NULL takes nothing. */
bool us_print(FILE *stream, const us_text *text, us_error *error);

/* Writing results, which appear whole or not at all, and replace only the same command's. */
#pragma once

#include "lab/output/drafts.h"
#include "lab/text/text.h"

#include <stdio.h>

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

/* A folder of many results, which takes the place of its last version whole. */
#pragma once

#include "lab/platform/scratch.h"
#include "lab/platform/work.h"
#include "lab/text/text.h"

/* Starts as {0}. Only one program at a time may fill it. */
typedef struct us_result_folder {
    const char *path, *draft;
    us_scratch scratch;  /* Holds the draft. */
    us_text list;        /* Of the files that were put in. */
    const us_work *work; /* Set it if people annotate the files: a last version that has no list is
                            then kept if it differs. */
    us_pool pool;
} us_result_folder;

/* Fails if something of that name is there that is not a result folder, or that holds someone's
 * work. */
bool us_result_folder_check(const char *folder, const char *name, us_error *error);

/* In a folder that exists, after that check. Close it even after a failure. */
bool us_result_folder_open(us_result_folder *results, const char *folder, const char *name,
                           us_error *error);
bool us_result_folder_put(us_result_folder *results, const char *name, const us_text *text,
                          us_error *error);
bool us_result_folder_commit(us_result_folder *results, us_error *error);
void us_result_folder_close(us_result_folder *results);

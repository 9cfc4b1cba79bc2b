/* A student's bot as it was handed in: a folder or a zip, read into memory and put right. */
#pragma once
#include "lab/programs/submission_files.h"

/* By its kind and its name alone. */
bool us_is_submission(const char *path);

/* Its folder's, or its zip's without ".zip". */
const char *us_submission_name(const char *path, us_pool *pool, us_error *error);

/* An error is for the author, and names no path but theirs. Free it even after a failure. */
bool us_submission_read(us_submission *submission, const char *path, us_error *error);
void us_submission_free(us_submission *submission);

/* NULL if there is no such file or link. */
const us_tree_item *us_submission_find(const us_submission *submission, const char *path);

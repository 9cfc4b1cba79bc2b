/* A student's bot as it was handed in: a folder or a zip, read into memory and put right. */
#pragma once

#include "lab/platform/tree.h"
#include "runtime/base/memory.h"

enum { US_SUBMISSION_MEGABYTES = 64, US_SUBMISSION_FILES = 5000 };

/* Starts as {0}. */
typedef struct us_submission {
    us_leaf *leaves; /* By path, from the folder that holds `run` or `build`. */
    size_t count, capacity;
    double bytes;
    uint64_t digest; /* Of the paths and contents, and not of dates, modes or packing. */
    us_pool pool;
} us_submission;

/* By its kind and its name alone. */
bool us_is_submission(const char *path);

/* Its folder's, or its zip's without ".zip". */
const char *us_submission_name(const char *path, us_pool *pool, us_error *error);

/* An error is for the author, and names no path but theirs. Free it even after a failure. */
bool us_submission_read(us_submission *submission, const char *path, us_error *error);
void us_submission_free(us_submission *submission);

/* NULL if there is no such file or link. */
const us_leaf *us_submission_find(const us_submission *submission, const char *path);

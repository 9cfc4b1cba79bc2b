/* A submission's files in memory, less the litter of editors and archivers. */
#pragma once

#include "lab/platform/tree.h"

enum { US_SUBMISSION_MEGABYTES = 64, US_SUBMISSION_FILES = 5000 };

/* Starts as {0}. */
typedef struct us_submission {
    us_tree_item *items; /* By path, from the folder that holds `run` or `build`. */
    size_t count, capacity;
    double bytes;
    uint64_t digest; /* Of the paths and contents, and not of dates, modes or packing. */
    us_pool pool;
} us_submission;

/* Whether a file or a folder of this name is left out, as ".git" is. */
bool us_is_litter(us_span name);

/* Returns room for the `size` bytes of its content. NULL if the submission grows too large. */
char *us_submission_add(us_submission *s, const char *path, us_tree_item_kind kind, uint64_t size,
                        us_error *error);

/* Adds all that a folder holds. */
bool us_gather_folder(us_submission *submission, const char *path, us_error *error);

/* A temporary folder. If its process is killed, the next to make one in that place removes it. */
#pragma once
#include "lab/platform/files.h"

/* Starts as {0}. */
typedef struct us_scratch {
    char *path;
    int lock; /* The folder, open. That it is locked shows that its process lives. */
} us_scratch;

typedef enum us_scratch_kind {
    US_SCRATCH_BOTS,
    US_SCRATCH_MERGE,
    US_SCRATCH_RESULTS
} us_scratch_kind;

/* By kind: the names of such folders, where each X is any letter or digit. */
extern const char *const us_scratch_patterns[];
bool us_is_scratch_name(const char *name);

/* $TMPDIR if that is a whole path, and else /tmp. On Windows, the user's own. */
const char *us_temporary_folder(void);

/* Only its user can enter it. Leaves the cause of a failure in errno; remove it even then. */
bool us_scratch_make(us_scratch *scratch, const char *parent, us_scratch_kind kind, us_pool *pool);
void us_scratch_remove(us_scratch *scratch);

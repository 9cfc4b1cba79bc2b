/* A file that is being written, and takes its name only when it is whole. */
#pragma once
#include "lab/platform/files.h"

/* Starts as {0}. It is locked for as long as it is open, which shows that its writer lives. */
typedef struct us_pending_file {
    const char *folder, *name;
    const char *hidden; /* Its path meanwhile; NULL while it has none. */
    FILE *stream;       /* Its descriptor can also be read. */
} us_pending_file;

/* These three leave the cause of a failure in errno. Opening also removes what writers that were
 * killed left in the folder. */
bool us_pending_open(us_pending_file *file, const char *folder, const char *name, us_pool *pool);
/* Puts it safely on the disk, under a hidden name. */
bool us_pending_finish(us_pending_file *file, us_pool *pool);
/* After that, gives it its name, in place of any file that has it. */
bool us_pending_publish(us_pending_file *file, us_pool *pool);

/* Always called last. Unless it was published, nothing of it stays. */
void us_pending_close(us_pending_file *file);

/* understudy merge: all the shards of one job, for that command to finish from. */
#pragma once

#include "lab/platform/scratch.h"
#include "lab/platform/work.h"
#include "lab/shards/file.h"

/* Starts as {0}. */
typedef struct us_merger {
    us_shard_file *shards; /* Once it is open: all of them, by number. */
    size_t count, capacity;
    size_t steps;
    us_span *packed; /* For each step; empty if it was not played. */

    const char *home;   /* The folder that the merge was started in. */
    us_scratch copy;    /* The root of the copy of the command's files. */
    us_paths originals; /* Where those would be, from `home`. No output may replace them. */
    us_pool pool;
} us_merger;

/*  Names any shard that is missing, repeated, or from another job. */
bool us_merger_open(us_merger *merge, us_paths folders, const us_work *work, us_error *error);
/* Always called last, after us_merger_leave() if it was entered. */
void us_merger_close(us_merger *merge);

/* A member of the first shard's header. */
const json_t *us_merger_fact(const us_merger *merge, const char *key);

/* Fails unless the command, as it has been set up again, has the shards' files and number of steps.
 */
bool us_merger_check_job(const us_merger *merge, us_paths files, size_t steps, us_error *error);

/* Replaces `content` with a step's result. Any number of threads may. */
bool us_merger_take(const us_merger *merge, size_t step, us_text *content, us_error *error);

/* Fails, naming the shard that has a step, for this cause. */
bool us_merger_blame(const us_merger *merge, size_t step, const char *cause, us_error *error);

/* Adds the originals to the files that no output may replace. `merge` may be NULL. */
static inline bool us_merger_protect(const us_merger *merge, us_paths *files, us_pool *pool,
                                     us_error *error) {
    return !merge || us_paths_add(files, merge->originals, pool, error);
}

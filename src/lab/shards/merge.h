/* understudy merge: all the shards of one job, for that job to finish from. */
#pragma once

#include "lab/platform/scratch.h"
#include "lab/shards/share.h"

/* Starts as {0}. */
typedef struct us_merger {
    us_shard_file *shards; /* Once it is open: all of them, by number. */
    size_t count, capacity;
    size_t steps;
    us_span *packed; /* For each step; empty if it was not played. */

    const char *home;   /* The folder that the merge was started in. */
    us_scratch copy;    /* The root of the copy of the job's files. */
    us_paths originals; /* Where those would be, from `home`. No output may replace them. */
    us_pool pool;
} us_merger;

/* gather.c. Names any shard that is missing, repeated, or from another job. */
bool us_merger_open(us_merger *merge, us_paths folders, const us_work *work, us_error *error);
/* Always called last. */
void us_merger_close(us_merger *merge);

/* A member of the first shard's header. */
const json_t *us_merger_fact(const us_merger *merge, const char *key);

/* Fails unless the job, as it has been set up again, has the shards' files and number of steps. */
bool us_merger_check_job(const us_merger *merge, us_paths files, size_t steps, us_error *error);

/* Replaces `content` with a step's result. Any number of threads may. */
bool us_merger_take(const us_merger *merge, size_t step, us_text *content, us_error *error);

/* Fails, naming the shard that has a step, for this cause. */
bool us_merger_blame(const us_merger *merge, size_t step, const char *cause, us_error *error);

/* mismatch.c. Fails, saying how, unless both are of one job. */
bool us_shards_agree(const us_shard_file *shard, const us_shard_file *first, us_error *error);

/* copy.c. Lays out the job's files in a temporary folder, and makes that the current one. */
bool us_merger_enter(us_merger *merge, us_error *error);
void us_merger_leave(us_merger *merge);

/* From within that folder: the copy of a path that the shards were given, the original of such a
 * copy, and a path that the merge was given. NULL on failure. */
const char *us_merger_copied(const char *path, us_pool *pool, us_error *error);
const char *us_merger_original(const us_merger *merge, const char *copied, us_pool *pool,
                               us_error *error);
const char *us_merger_outside(const us_merger *merge, const char *path, us_pool *pool,
                              us_error *error);

/* Adds the originals to the files that no output may replace. `merge` may be NULL. */
static inline bool us_merger_protect(const us_merger *merge, us_paths *files, us_pool *pool,
                                     us_error *error) {
    return !merge || us_paths_add(files, merge->originals, pool, error);
}

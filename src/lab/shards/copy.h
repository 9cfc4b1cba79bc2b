/*
 * The files that a command read, laid out again so that each lies at the path that it had. Levels
 * then find their tilesets and sidecars, and nothing depends on where the merge runs.
 */
#pragma once

#include "lab/shards/merge.h"

/* Lays out the command's files in a temporary folder, and makes that the current one. */
bool us_merger_enter(us_merger *merge, us_error *error);
void us_merger_leave(us_merger *merge);

/* From within that folder: the copy of a path that the shards were given, the original of such a
 * copy, and a path that the merge was given. NULL on failure. */
const char *us_merger_copied(const char *path, us_pool *pool, us_error *error);
const char *us_merger_original(const us_merger *merge, const char *copied, us_pool *pool,
                               us_error *error);
const char *us_merger_outside(const us_merger *merge, const char *path, us_pool *pool,
                              us_error *error);

/* Paths as text. Nothing here looks at the disk. */
#pragma once

#include "lab/platform/span.h"
#include "runtime/base/memory.h"

/* The bytes of the longest path, with its terminator. */
enum { US_PATH_SIZE = 4096 };

typedef struct us_paths {
    const char **items;
    int count;
} us_paths;

/* Makes `paths` a new list, with `more` at its end. */
bool us_paths_add(us_paths *paths, us_paths more, us_pool *pool, us_error *error);

/* What follows the last slash, or all if there is none. */
const char *us_file_name(const char *path);

/* Whether it has neither slash, and so names nothing outside a folder. */
bool us_is_plain_name(const char *name);

/* Whether it ends in such as ".svg", in any letter case. */
bool us_has_extension(const char *path, const char *extension);

char *us_join_path(const char *folder, const char *name, us_pool *pool, us_error *error);

/* The path of a file that the one at `path` names: relative to its folder, with either slash. */
char *us_path_beside(const char *path, const char *name, us_pool *pool, us_error *error);

/* Whether a file's name fits a pattern such as "*.shard", in any letter case. */
bool us_name_matches(const char *name, const char *pattern);

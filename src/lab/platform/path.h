/* Paths as text, in UTF-8 on Windows. Nothing here looks at the disk. */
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

/* On Windows a backslash is one too. */
bool us_is_slash(char c);

/* Of "/", or on Windows also of "C:/" or "//server/share/". 0 for a path that starts with none. */
size_t us_root_length(const char *path);

/* With "/" for each slash, which is how paths are kept, compared and shown. NULL on failure. */
const char *us_plain_path(const char *path, us_pool *pool, us_error *error);

/* What follows the last slash, or all if there is none. */
const char *us_file_name(const char *path);

/* Whether it has neither slash, and so names nothing outside a folder. */
bool us_is_plain_name(const char *name);

/* Whether it ends in such as ".svg", in any letter case. */
bool us_has_extension(const char *path, const char *extension);

char *us_join_path(const char *folder, const char *name, us_pool *pool, us_error *error);

/* The path of a file that the one at `path` names: relative to its folder, with either slash. */
char *us_path_beside(const char *path, const char *name, us_pool *pool, us_error *error);

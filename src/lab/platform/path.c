#include "lab/platform/path.h"

#include <fnmatch.h>
#include <stdio.h>

const char *us_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool us_is_plain_name(const char *name) {
    return !strpbrk(name, "/\\");
}

bool us_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && us_span_is(us_span_of(path + length - tail), extension);
}

char *us_join_path(const char *folder, const char *name, us_pool *pool, us_error *error) {
    size_t length = strlen(folder), size = length + strlen(name) + 2;
    char *path = US_NEW(pool, char, size, error);
    if (path)
        snprintf(path, size, "%s%s%s", folder, length && folder[length - 1] == '/' ? "" : "/",
                 name);
    return path;
}

char *us_path_beside(const char *path, const char *name, us_pool *pool, us_error *error) {
    size_t folder = name[0] != '/' ? (size_t)(us_file_name(path) - path) : 0;
    size_t size = folder + strlen(name) + 1;
    char *joined = US_NEW(pool, char, size, error);
    if (!joined)
        return NULL;
    snprintf(joined, size, "%.*s%s", (int)folder, path, name);
    for (char *c = joined + folder; (c = strchr(c, '\\')) != NULL;)
        *c = '/';
    return joined;
}

bool us_paths_add(us_paths *paths, us_paths more, us_pool *pool, us_error *error) {
    us_paths all = {US_NEW(pool, const char *, paths->count + more.count, error),
                    paths->count + more.count};
    if (!all.items)
        return false;
    for (int i = 0; i < all.count; i++)
        all.items[i] = i < paths->count ? paths->items[i] : more.items[i - paths->count];
    *paths = all;
    return true;
}

bool us_name_matches(const char *name, const char *pattern) {
    return fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

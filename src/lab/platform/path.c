#include "lab/platform/path.h"

#include <ctype.h>
#include <stdio.h>

#ifdef _WIN32
static const bool has_drives = true;
#else
static const bool has_drives = false;
#endif

bool us_is_slash(char c) {
    return c == '/' || (has_drives && c == '\\');
}

size_t us_root_length(const char *path) {
    if (has_drives && isalpha((unsigned char)path[0]) && path[1] == ':')
        return 2 + us_is_slash(path[2]);
    if (!has_drives || !us_is_slash(path[0]) || !us_is_slash(path[1]))
        return us_is_slash(path[0]);
    size_t length = 2;
    for (int names = 0; path[length] && names < 2; length++)
        names += us_is_slash(path[length]);
    return length;
}

const char *us_plain_path(const char *path, us_pool *pool, us_error *error) {
    if (!has_drives)
        return path;
    char *plain = us_pool_string(pool, path, strlen(path), error);
    for (char *c = plain; c && (c = strchr(c, '\\')) != NULL;)
        *c = '/';
    return plain;
}

const char *us_file_name(const char *path) {
    const char *name = path + strlen(path), *first = path + us_root_length(path);
    while (name > first && !us_is_slash(name[-1]))
        name--;
    return name;
}

bool us_is_plain_name(const char *name) {
    return !strpbrk(name, has_drives ? "/\\:" : "/\\");
}

bool us_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && us_span_is(us_span_of(path + length - tail), extension);
}

char *us_join_path(const char *folder, const char *name, us_pool *pool, us_error *error) {
    size_t length = strlen(folder), size = length + strlen(name) + 2;
    char *path = US_NEW(pool, char, size, error);
    if (path)
        snprintf(path, size, "%s%s%s", folder, length && us_is_slash(folder[length - 1]) ? "" : "/",
                 name);
    return path;
}

char *us_path_beside(const char *path, const char *name, us_pool *pool, us_error *error) {
    size_t folder = us_root_length(name) == 0 ? (size_t)(us_file_name(path) - path) : 0;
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

/* What follows from the system's own functions, which are in a folder for each system. */
#include "lab/platform/files.h"

#include "runtime/base/sort.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool us_same_status(us_file_status a, us_file_status b) {
    return a.kind != US_KIND_NONE && a.kind == b.kind && a.device == b.device &&
           a.number == b.number;
}

bool us_same_file(const char *a, const char *b) {
    return us_same_status(us_status_of(a), us_status_of(b));
}

bool us_exists(const char *path) {
    return us_status_of(path).kind != US_KIND_NONE;
}

bool us_is_file(const char *path) {
    return us_status_of(path).kind == US_KIND_FILE;
}

bool us_is_folder(const char *path) {
    return us_status_of(path).kind == US_KIND_FOLDER;
}

/* Cuts off a path's last name. False if only its root is left. */
static bool climb(char *path) {
    size_t root = us_root_length(path), length = us_file_name(path) - path;
    bool climbs = path[root] != '\0';
    path[length > root ? length - 1 : root] = '\0';
    return climbs;
}

bool us_nearest_real_path(const char *path, char whole[US_PATH_SIZE]) {
    char part[US_PATH_SIZE];
    snprintf(part, sizeof part, "%s", path);
    while (!us_real_path(*part ? part : ".", whole))
        if (!climb(part))
            return false;
    return true;
}

bool us_lies_within(const char *path, const char *folder) {
    char whole[US_PATH_SIZE];
    bool left = us_nearest_real_path(path, whole);
    while (left && !us_same_file(whole, folder))
        left = climb(whole);
    return left;
}

typedef struct listing {
    const char *folder;
    bool (*wanted)(const char *path);
    const char **items;
    size_t count, capacity;
    us_pool *pool;
} listing;

static bool list_entry(void *context, const char *name, us_error *error) {
    listing *l = context;
    if (*name == '.')
        return true;
    const char *path = us_join_path(l->folder, name, l->pool, error);
    if (!path || !us_grow(&l->items, &l->capacity, l->count + 1, sizeof *l->items, error))
        return false;
    l->items[l->count] = path;
    l->count += l->wanted(path);
    return true;
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool list_entries(listing l, us_paths *paths, us_error *error) {
    bool ok = us_visit_folder(l.folder, list_entry, &l, error);
    if (ok && l.count > 0)
        us_stable_sort(l.items, l.count, sizeof *l.items, by_name);
    *paths =
        (us_paths){ok ? us_pool_copy(l.pool, l.items, l.count, sizeof *l.items, error) : NULL, 0};
    paths->count = paths->items ? (int)l.count : 0;
    free(l.items);
    return paths->items != NULL;
}

bool us_list_folder(const char *folder, us_paths *paths, us_pool *pool, us_error *error) {
    return list_entries((listing){folder, us_is_file, .pool = pool}, paths, error);
}

bool us_list_folders(const char *folder, us_paths *paths, us_pool *pool, us_error *error) {
    return list_entries((listing){folder, us_is_folder, .pool = pool}, paths, error);
}

bool us_cannot_list(const char *folder, us_error *error) {
    return US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: cannot be read as a folder: %s", folder,
                      us_system_cause());
}

bool us_cannot_read(const char *path, us_error *error) {
    return US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: cannot be read: %s", path, us_system_cause());
}

bool us_cannot_write(const char *path, us_error *error) {
    return US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: cannot be written: %s%s", path,
                      us_system_cause(),
                      us_is_out_of_space() ? "; free some space, or write elsewhere" : "");
}

#include "lab/text/files/input.h"

#include "lab/platform/machine.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool us_input_finish(us_input *input, double most_bytes, us_error *error) {
    us_stream *stream = &input->stream;
    input->path = stream->path;
    /* Growing the text can take three times its size. */
    double most = fmin(most_bytes, us_machine_memory() / 4);
    while (!stream->ended && (double)stream->ahead.length <= most)
        if (!us_stream_read(stream, error))
            return false;
    input->text = stream->ahead;
    return (double)input->text.length <= most ||
           US_FAIL(error, "%s: the file holds over %.0f MB, the most that %s", input->path,
                   most / 1e6, most < most_bytes ? "fits in memory here" : "is read of its kind");
}

bool us_input_open(us_input *input, const char *path, double most_bytes, us_error *error) {
    *input = (us_input){.path = path, .text = {"", 0}};
    return us_stream_open_text(&input->stream, path, error) &&
           us_input_finish(input, most_bytes, error);
}

bool us_input_open_any(us_input *input, const char *path, double most_bytes, us_error *error) {
    *input = (us_input){.path = path, .text = {"", 0}};
    return us_stream_open(&input->stream, path, error) && us_input_finish(input, most_bytes, error);
}

void us_input_close(us_input *input) {
    us_stream_close(&input->stream);
}

bool us_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool us_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool us_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

const char *us_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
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

static int not_hidden(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* Not alphasort, whose order follows the locale. */
static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool list_entries(const char *folder, bool (*wanted)(const char *path), us_paths *paths,
                         us_pool *pool, us_error *error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, not_hidden, by_name);
    if (count < 0)
        return US_FAIL(error, "%s: cannot be read as a folder: %s", folder, strerror(errno));
    *paths = (us_paths){US_NEW(pool, const char *, count, error), 0};
    bool ok = paths->items != NULL;
    for (int i = 0; i < count; i++) {
        const char *path = ok ? us_join_path(folder, entries[i]->d_name, pool, error) : NULL;
        ok = path != NULL;
        if (ok && wanted(path))
            paths->items[paths->count++] = path;
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool us_list_folder(const char *folder, us_paths *paths, us_pool *pool, us_error *error) {
    return list_entries(folder, us_is_file, paths, pool, error);
}

bool us_list_folders(const char *folder, us_paths *paths, us_pool *pool, us_error *error) {
    return list_entries(folder, us_is_folder, paths, pool, error);
}

static bool drop_extension(us_span *name, const char *const *extensions) {
    for (; *extensions; extensions++) {
        size_t length = strlen(*extensions);
        if (name->length > length &&
            us_span_is((us_span){name->bytes + name->length - length, length}, *extensions)) {
            name->length -= length;
            return true;
        }
    }
    return false;
}

char *us_file_stem(const char *path, const char *const *extensions, us_pool *pool,
                   us_error *error) {
    us_span name = us_span_of(us_file_name(path));
    while (drop_extension(&name, extensions))
        ;
    char *stem = us_pool_string(pool, name.bytes, name.length, error);
    for (size_t i = 0, length; stem && i < name.length; i += length ? length : 1) {
        length = us_character_length((us_span){stem + i, name.length - i});
        if (length == 0)
            stem[i] = '?';
    }
    return stem;
}

bool us_lies_within(const char *path, const char *folder) {
    char part[PATH_MAX], whole[PATH_MAX];
    snprintf(part, sizeof part, "%s%s", *path == '/' ? "" : "./", path);
    for (char *slash; !realpath(*part ? part : "/", whole); *slash = '\0')
        if (!(slash = strrchr(part, '/')))
            return false;
    for (char *slash; !us_same_file(*whole ? whole : "/", folder); *slash = '\0')
        if (!(slash = strrchr(whole, '/')))
            return false;
    return true;
}

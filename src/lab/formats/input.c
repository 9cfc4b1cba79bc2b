#include "lab/formats/input.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool read_all(us_input *input, FILE *file, double most_bytes, us_error *error) {
    char chunk[65536];
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        bool utf16 = input->buffer.length == 0 && length >= 2 &&
                     (memcmp(chunk, "\xff\xfe", 2) == 0 || memcmp(chunk, "\xfe\xff", 2) == 0);
        if (utf16)
            return US_FAIL(error, "the file is in UTF-16; save it as UTF-8");
        input->binary = memchr(chunk, '\0', length) != NULL;
        if (input->binary)
            return US_FAIL(error, "the file is not text; unpack it, or save it as UTF-8 text");
        if ((double)(input->buffer.length + length) > most_bytes)
            return US_FAIL(error, "the file is larger than %.0f MB, the most that is read here",
                           most_bytes / 1e6);
        us_text_add(&input->buffer, chunk, length);
        if (!us_text_check(&input->buffer, error))
            return false;
    }
    if (ferror(file))
        return US_FAIL(error, "%s",
                       errno == EISDIR ? "this is a folder; name a file" : strerror(errno));
    return true;
}

bool us_input_open(us_input *input, const char *path, double most_bytes, us_error *error) {
    *input = (us_input){.path = path, .text = {"", 0}};
    FILE *file = fopen(path, "rb");
    if (!file)
        return US_FAIL(error, "%s: cannot be read: %s", path, strerror(errno));
    bool ok = read_all(input, file, most_bytes, error);
    fclose(file);
    if (!ok)
        return US_FAIL_AT(error, "%s", path);
    const char *bytes = us_text_string(&input->buffer);
    size_t mark = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    input->text = (us_span){bytes + mark, input->buffer.length - mark};
    return true;
}

void us_input_close(us_input *input) {
    us_text_free(&input->buffer);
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

char *us_join_path(const char *folder, const char *name, us_pool *pool, us_error *error) {
    size_t length = strlen(folder), size = length + strlen(name) + 2;
    char *path = US_NEW(pool, char, size, error);
    if (path)
        snprintf(path, size, "%s%s%s", folder, length && folder[length - 1] == '/' ? "" : "/",
                 name);
    return path;
}

static int not_hidden(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* Not alphasort, whose order follows the locale. */
static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool us_list_folder(const char *folder, us_paths *paths, us_pool *pool, us_error *error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, not_hidden, by_name);
    if (count < 0)
        return US_FAIL(error, "%s: cannot be read as a folder: %s", folder, strerror(errno));
    *paths = (us_paths){US_NEW(pool, const char *, count, error), 0};
    bool ok = paths->items != NULL;
    for (int i = 0; i < count; i++) {
        const char *path = ok ? us_join_path(folder, entries[i]->d_name, pool, error) : NULL;
        struct stat status;
        ok = path != NULL;
        if (ok && stat(path, &status) == 0 && S_ISREG(status.st_mode))
            paths->items[paths->count++] = path;
        free(entries[i]);
    }
    free(entries);
    return ok;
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
    const char *slash = strrchr(path, '/');
    us_span name = us_span_of(slash ? slash + 1 : path);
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

#include "lab/shards/copy.h"

#include "runtime/base/maths.h"
#include "runtime/playtest/words.h"

#include <errno.h>
#include <string.h>

enum { MOST_CLIMBS = 64 };

/* It stands for the root, within the copy. A drive's letter follows it, without the colon. */
static const char root[] = "(copy)";

const char *us_merger_copied(const char *path, us_pool *pool, us_error *error) {
    if (us_root_length(path) == 0)
        return path;
    if (us_is_slash(*path))
        return us_join_path(root, path + 1, pool, error);
    return us_join_path(us_phrase("%s%c", root, *path).text, path + us_root_length(path), pool,
                        error);
}

const char *us_merger_outside(const us_merger *m, const char *path, us_pool *pool,
                              us_error *error) {
    return us_root_length(path) > 0 ? path : us_join_path(m->home, path, pool, error);
}

const char *us_merger_original(const us_merger *m, const char *copied, us_pool *pool,
                               us_error *error) {
    const char *rest = us_span_starts(us_span_of(copied), root) ? copied + strlen(root) : copied;
    if (rest != copied && *rest && rest[1] == '/' && *rest != '/')
        return us_join_path(us_phrase("%c:", *rest).text, rest + 2, pool, error);
    return us_merger_outside(m, rest, pool, error);
}

/* The path in a row of "files" or of "words"; else NULL. */
static const char *path_in(const json_t *row) {
    bool word = json_array_size(row) > 2;
    return word && !json_is_true(json_array_get(row, 2))
               ? NULL
               : json_string_value(json_array_get(row, word));
}

static int most_climbs(const json_t *rows) {
    int most = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *path = path_in(json_array_get(rows, i));
        int climbs = 0;
        for (const char *c = path ? path : ""; *c; c++)
            climbs += (c == path || us_is_slash(c[-1])) && c[0] == '.' && c[1] == '.';
        most = US_MAX(most, climbs);
    }
    return most;
}

/* It is so deep that no ".." leads out of the copy. */
static bool enter_new_folder(us_merger *m, us_error *error) {
    const char *parent = us_temporary_folder();
    int depth =
        US_MAX(most_climbs(us_merger_fact(m, "files")), most_climbs(us_merger_fact(m, "words")));
    if (depth > MOST_CLIMBS)
        return US_FAIL(error, "%s: a path in it climbs over %d folders", m->shards->path,
                       MOST_CLIMBS);
    m->home = us_current_folder(&m->pool);
    bool ok = m->home && us_scratch_make(&m->copy, parent, US_SCRATCH_MERGE, &m->pool) &&
              us_enter_folder(m->copy.path);
    while (ok && depth-- > 0)
        ok = us_create_folder("_") && us_enter_folder("_");
    return ok || US_FAIL_AS(error, US_ERROR_SYSTEM,
                            "%s: no folder for the job's files can be made there: %s", parent,
                            strerror(errno));
}

static bool restore_file(us_merger *m, const char *path, us_span packed, us_error *error) {
    const char *copied = us_merger_copied(path, &m->pool, error),
               *original = us_merger_outside(m, path, &m->pool, error);
    us_text content = {0};
    m->originals.items[m->originals.count++] = original;
    bool ok = copied && original && us_shard_unpack(packed, &content, error) &&
              us_write_file(NULL, copied, &content, (us_paths){0}, NULL, error);
    us_text_free(&content);
    return ok;
}

static bool restore_files(us_merger *m, us_error *error) {
    const json_t *files = us_merger_fact(m, "files");
    us_span rest = m->shards->records, packed;
    bool ok = (m->originals.items = US_NEW(&m->pool, const char *, json_array_size(files), error));
    for (size_t i = 0; ok && i < json_array_size(files); i++) {
        const char *path = json_string_value(json_array_get(json_array_get(files, i), 0));
        int64_t key;
        ok = path && json_array_size(json_array_get(files, i)) == 2 &&
                     us_shard_next(&rest, &key, &packed) && key == -1 - (int64_t)i
                 ? restore_file(m, path, packed, error)
                 : us_merger_blame(m, 0, "lacks a file", error);
    }
    return ok;
}

/* A folder may have been named of which no file was needed. */
static bool restore_folders(us_merger *m, us_error *error) {
    const json_t *words = us_merger_fact(m, "words");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(words); i++) {
        const char *path = path_in(json_array_get(words, i));
        ok = !path || ((path = us_merger_copied(path, &m->pool, error)) &&
                       (us_is_file(path) || us_make_folder(path, error)));
    }
    return ok;
}

bool us_merger_enter(us_merger *m, us_error *error) {
    return enter_new_folder(m, error) && restore_files(m, error) && restore_folders(m, error);
}

void us_merger_leave(us_merger *m) {
    if (m->copy.path && (us_enter_folder(m->home) || us_enter_folder("/")))
        us_scratch_remove(&m->copy);
}

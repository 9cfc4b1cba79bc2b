#include "lab/shards/merge.h"

#include "lab/platform/machine.h"
#include "lab/shards/mismatch.h"
#include "runtime/base/maths.h"
#include "runtime/base/sort.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static int whole_of(const us_shard_file *shard, const char *key) {
    return (int)US_CLAMP(us_json_get_number(shard->header, key, 0), 0, US_MOST_SHARDS + 1);
}

static bool add_shard(us_merger *m, const char *path, us_error *error) {
    if (!us_grow(&m->shards, &m->capacity, m->count + 1, sizeof *m->shards, error))
        return false;
    us_shard_file *shard = &m->shards[m->count++];
    if (!us_shard_file_open(shard, path, error))
        return false;
    int number = whole_of(shard, "shard"), count = whole_of(shard, "of");
    return (number >= 1 && number <= count && count <= US_MOST_SHARDS) ||
           US_FAIL(error, "%s: is damaged; run it again", path);
}

static bool add_folder(us_merger *m, const char *folder, us_error *error) {
    us_paths files;
    bool ok = us_list_folder(folder, &files, &m->pool, error);
    for (int i = 0; ok && i < files.count; i++)
        ok = !us_has_extension(files.items[i], US_SHARD_EXTENSION) ||
             add_shard(m, files.items[i], error);
    return ok;
}

/* A shard, a folder of them, or a folder of such folders. */
static bool add_argument(us_merger *m, const char *path, us_error *error) {
    us_paths inner = {0};
    size_t before = m->count;
    if (!us_is_folder(path))
        return !us_has_extension(path, US_SHARD_EXTENSION) || !us_is_file(path) ||
               add_shard(m, path, error);
    bool ok = add_folder(m, path, error) &&
              (m->count > before || us_list_folders(path, &inner, &m->pool, error));
    for (int i = 0; ok && i < inner.count; i++)
        ok = add_folder(m, inner.items[i], error);
    return ok;
}

static int by_number(const void *first, const void *second) {
    const us_shard_file *a = first, *b = second;
    int order = whole_of(a, "shard") - whole_of(b, "shard");
    return order ? order : strcmp(a->path, b->path);
}

/* The odd one out is the one to name, even if it is the first. */
static bool check_one_job(const us_merger *m, us_error *error) {
    size_t usual = 0;
    for (size_t i = 0, lead = 0; i < m->count; i++) {
        usual = lead == 0 ? i : usual;
        lead = us_shards_agree(&m->shards[i], &m->shards[usual], NULL) ? lead + 1 : lead - 1;
    }
    for (size_t i = 0; i < m->count; i++)
        if (!us_shards_agree(&m->shards[i], &m->shards[usual], error))
            return false;
    const char *release = us_json_get_text(m->shards->header, "release");
    return strcmp(release, US_VERSION) == 0 ||
           US_FAIL(error,
                   "%s: is from release %.20s, and this is " US_VERSION "; merge with that one",
                   m->shards->path, release);
}

/* They are listed as sbatch --array takes them: 2,5-7. */
static bool check_all_there(const us_merger *m, const char *empty, us_error *error) {
    int count = whole_of(m->shards, "of"), last = 0;
    us_text missing = {0};
    for (size_t i = 0; i <= m->count; i++) {
        int number = i < m->count ? whole_of(&m->shards[i], "shard") : count + 1;
        if (number == last) {
            us_text_free(&missing);
            return US_FAIL(error, "shard %d of %d is repeated, in %s and %s; leave one out", number,
                           count, m->shards[i - 1].path, m->shards[i].path);
        }
        if (number > last + 1)
            us_text_print(&missing, "%s%d", missing.length ? "," : "", last + 1);
        if (number > last + 2)
            us_text_print(&missing, "-%d", number - 1);
        last = number;
    }
    bool several = count - (int)m->count > 1;
    if ((int)m->count < count)
        us_error_set(error, "shard%s %.600s of %d %s missing%s%.200s%s; run %s, and merge again",
                     several ? "s" : "", us_text_string(&missing), count, several ? "are" : "is",
                     empty ? " (" : "", empty ? empty : "", empty ? " holds none)" : "",
                     several ? "them" : "it");
    us_text_free(&missing);
    return (int)m->count == count;
}

static bool find_steps(us_merger *m, us_error *error) {
    double steps = us_json_get_number(m->shards->header, "steps", 0);
    if (!us_machine_check_memory(steps * sizeof(us_span), "a job of so many steps", error))
        return false;
    m->steps = (size_t)fmax(steps, 0);
    m->packed = US_NEW(&m->pool, us_span, m->steps, error);
    for (size_t i = 0; m->packed && i < m->count; i++) {
        us_span rest = m->shards[i].records, packed;
        for (int64_t key; us_shard_next(&rest, &key, &packed);)
            if (key >= 0 && (size_t)key < m->steps)
                m->packed[key] = packed;
    }
    return m->packed != NULL;
}

bool us_merger_open(us_merger *m, us_paths folders, const us_work *work, us_error *error) {
    const char *empty = NULL;
    for (int i = 0; i < folders.count; i++) {
        size_t before = m->count;
        if (!us_work_may_go_on(work, error) || !add_argument(m, folders.items[i], error))
            return false;
        empty = empty || m->count > before ? empty : folders.items[i];
    }
    if (m->count == 0)
        return US_FAIL(error, "%s: %s; name the folders that " US_PARAM "shard wrote in", empty,
                       empty && us_exists(empty) ? "holds no shard" : "is not there");
    us_stable_sort(m->shards, m->count, sizeof *m->shards, by_number);
    if (!check_one_job(m, error) || !check_all_there(m, empty, error))
        return false;
    if (empty)
        us_warn(work, "%s: holds no shard, and is passed over", empty);
    return find_steps(m, error);
}

void us_merger_close(us_merger *m) {

    for (size_t i = 0; i < m->count; i++)
        us_shard_file_close(&m->shards[i]);
    free(m->shards);
    us_pool_free(&m->pool);
}

const json_t *us_merger_fact(const us_merger *m, const char *key) {
    return json_object_get(m->shards->header, key);
}

bool us_merger_check_job(const us_merger *m, us_paths files, size_t steps, us_error *error) {
    const json_t *known = us_merger_fact(m, "files");
    /* Only a file that another names by its whole path is not read from the copy. */
    for (int i = 0; i < files.count; i++)
        for (size_t k = 0; us_root_length(files.items[i]) > 0 && k < json_array_size(known); k++) {
            const json_t *file = json_array_get(known, k);
            if (strcmp(json_string_value(json_array_get(file, 0)), files.items[i]) != 0)
                continue;
            json_t *hash = us_file_hash(files.items[i], error);
            bool same = json_equal(hash, json_array_get(file, 1));
            json_decref(hash);
            if (!same)
                return US_FAIL(error, "%s: has changed since the shards read it", files.items[i]);
        }
    return steps == m->steps || us_merger_blame(m, 0, "has another number of steps", error);
}

bool us_merger_blame(const us_merger *m, size_t step, const char *cause, us_error *error) {
    assert(m->count > 0);
    int number = us_shard_number_of(step, (int)m->count);
    return US_FAIL(error, "%s: shard %d %s; run it again with this build of Understudy",
                   m->shards[number - 1].path, number, cause);
}

bool us_merger_take(const us_merger *m, size_t step, us_text *content, us_error *error) {
    if (step >= m->steps || m->packed[step].length == 0)
        return us_merger_blame(m, step, "lacks a step", error);
    return us_shard_unpack(m->packed[step], content, error) ||
           US_FAIL_AT(error, "%s", m->shards[us_shard_number_of(step, (int)m->count) - 1].path);
}

#include "lab/formats/runs/list.h"

#include "lab/parallel/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 1000 };
static const double furthest = 1e9;
/* Within this distance a float is good to a thousandth. */
static const double near = 8192;
/* A sample with room to grow; and, in samples, a run's names and keys. */
static const double bytes_a_sample = 2 * sizeof(us_sample), samples_a_run = 12;

bool us_run_list_begin_log(us_run_list *list, const char *path, us_error *error) {
    path = us_pool_string(&list->pool, path, strlen(path), error);
    if (!path ||
        !us_grow(&list->logs, &list->log_capacity, list->log_count + 1, sizeof(us_log_file), error))
        return false;
    list->logs[list->log_count++] = (us_log_file){.path = path, .first = list->count};
    if (list->log_count == 1) {
        list->most_samples = us_machine_memory() / bytes_a_sample;
        list->namesakes = json_object();
    }
    us_text_clear(&list->last_key);
    json_decref(list->index);
    list->index = json_object();
    return true;
}

/* No UTF-8 holds the byte 0xff, so it parts the names beyond doubt. */
static bool make_key(us_text *key, const us_span names[3], us_error *error) {
    size_t length = names[0].length + names[1].length + names[2].length + 3;
    us_text_clear(key);
    char *at = us_text_room(key, length);
    if (!at)
        return us_text_check(key, error);
    for (int i = 0; i < 3; at += names[i++].length + 1) {
        memcpy(at, names[i].bytes, names[i].length);
        at[names[i].length] = '\xff';
    }
    us_text_extend(key, length);
    return true;
}

static bool add_run(us_run_list *list, const us_span names[3], us_error *error) {
    const char *copies[3];
    for (int i = 0; i < 3; i++) {
        if (names[i].length > LONGEST_NAME)
            return US_FAIL(error, "the name \"%.*s...\" is longer than %d bytes",
                           US_QUOTED(names[i]), LONGEST_NAME);
        copies[i] = us_pool_string(&list->pool, names[i].bytes, names[i].length, error);
        if (!copies[i])
            return false;
    }
    size_t count = list->count + 1;
    if (!us_grow(&list->runs, &list->capacity, count, sizeof(us_run), error) ||
        !us_grow(&list->spaces, &list->space_capacity, count, sizeof(us_run_space), error))
        return false;
    if (json_object_set_new_nocheck(list->index, list->key.bytes,
                                    json_integer((json_int_t)list->count)) != 0)
        return US_FAIL(error, "out of memory");
    us_log_file *log = us_run_list_log(list);
    list->spaces[list->count] = (us_run_space){0};
    list->runs[list->count++] =
        (us_run){.name = copies[0], .player = copies[1], .level = copies[2], .source = log->path};
    log->count++;
    list->samples += samples_a_run;
    return true;
}

us_run *us_run_list_find(us_run_list *list, us_span name, us_span player, us_span level,
                         us_error *error) {
    const us_span names[] = {name, player, level};
    if (!make_key(&list->key, names, error))
        return NULL;
    if (list->key.length == list->last_key.length &&
        memcmp(list->key.bytes, list->last_key.bytes, list->key.length) == 0)
        return &list->runs[list->last];
    const json_t *known = json_object_get(list->index, list->key.bytes);
    if (!known && !add_run(list, names, error))
        return NULL;
    list->last = known ? (size_t)json_integer_value(known) : list->count - 1;
    us_text spare = list->last_key;
    list->last_key = list->key;
    list->key = spare;
    return &list->runs[list->last];
}

us_run *us_run_list_known(us_run_list *list, const us_span names[3]) {
    const json_t *known =
        make_key(&list->key, names, NULL) ? json_object_get(list->index, list->key.bytes) : NULL;
    return known ? &list->runs[json_integer_value(known)] : NULL;
}

static bool add_height(us_run_space *space, size_t index, double z, us_error *error) {
    if (index > 0 && isnan(z) == (space->z != NULL))
        return US_FAIL(error, "this position has %d numbers, and the run's first has %d",
                       space->z ? 2 : 3, space->z ? 3 : 2);
    if (isnan(z))
        return true;
    if (!us_grow(&space->z, &space->capacity, index + 1, sizeof *space->z, error))
        return false;
    space->z[index] = (float)(z - space->anchor[2]);
    return true;
}

bool us_run_list_extend(us_run_list *list, us_run *run, double t, const double at[3],
                        double heading, int line, us_error *error) {
    if (fabs(at[0]) > furthest || fabs(at[1]) > furthest || fabs(at[2]) > furthest)
        return US_FAIL(error, "(%g, %g) lies off any level", at[0],
                       fabs(at[2]) > furthest ? at[2] : at[1]);
    if (++list->samples > list->most_samples)
        return US_FAIL(error,
                       "the logs so far need %.0f MB of memory, which is all there is here; "
                       "read fewer runs, or sample them less often",
                       list->samples * bytes_a_sample / 1e6);
    us_run_space *space = &list->spaces[run - list->runs];
    for (int axis = 0; run->path.count == 0 && axis < 3; axis++)
        space->anchor[axis] = fabs(at[axis]) > near ? round(at[axis]) : 0;
    us_sample sample = {t,
                        {(float)(at[0] - space->anchor[0]), (float)(at[1] - space->anchor[1])},
                        NAN,
                        line,
                        false};
    if (!isnan(heading))
        sample.heading = us_wrap_degrees((float)fmod(heading, 360));
    return add_height(space, run->path.count, at[2], error) &&
           us_path_add(&run->path, sample, error);
}

const char *us_run_list_stem(us_run_list *list, us_error *error) {
    static const char *const extensions[] = {".gz",    ".csv",    ".tsv", ".txt", ".json",
                                             ".jsonl", ".ndjson", ".log", NULL};
    const char *stem = us_file_stem(us_run_list_log(list)->path, extensions, &list->pool, error);
    return stem && list->folder ? us_join_path(list->folder, stem, &list->pool, error) : stem;
}

/* After its file if it is alone there; else after its player, and its level if there are several.
 */
static bool name_run(us_run_list *list, us_run *run, const char *stem, bool several_levels,
                     us_error *error) {
    us_text name = {0};
    bool unnamed = !*run->name;
    us_text_put(&name, !unnamed                                           ? run->name
                       : *run->player && us_run_list_log(list)->count > 1 ? run->player
                                                                          : stem);
    if (unnamed && several_levels)
        us_text_print(&name, "-%s", run->level);
    const us_span names[] = {us_span_of(us_text_string(&name)), us_span_of(run->player),
                             us_span_of(run->level)};
    bool ok = make_key(&list->key, names, error);
    json_int_t copy =
        ok ? json_integer_value(json_object_get(list->namesakes, list->key.bytes)) + 1 : 1;
    if (ok &&
        json_object_set_new_nocheck(list->namesakes, list->key.bytes, json_integer(copy)) != 0)
        name.failed = true;
    if (copy > 1)
        us_text_print(&name, " (%lld)", (long long)copy);
    ok = ok && us_text_check(&name, error);
    if (ok && (unnamed || copy > 1))
        run->name = us_pool_string(&list->pool, us_text_string(&name), name.length, error);
    if (!unnamed && copy > 1 && !list->renamed)
        list->renamed = run->name;
    if (!*run->player)
        run->player =
            us_run_list_log(list)->count == 1 && !(unnamed && copy > 1) ? stem : run->name;
    us_text_free(&name);
    return ok && run->name;
}

bool us_run_list_end_log(us_run_list *list, us_error *error) {
    const char *stem = us_run_list_stem(list, error);
    size_t first = us_run_list_log(list)->first;
    bool ok = stem != NULL, several_levels = false;
    for (size_t i = first; i < list->count; i++)
        several_levels |= strcmp(list->runs[i].level, list->runs[first].level) != 0;
    for (size_t i = first; ok && i < list->count; i++)
        ok = name_run(list, &list->runs[i], stem, several_levels, error);
    return ok;
}

void us_run_list_keep(us_run_list *list, const char *level) {
    size_t kept = 0;
    for (us_log_file *log = list->logs; log < list->logs + list->log_count; log++) {
        size_t first = kept;
        for (size_t i = log->first; i < log->first + log->count; i++) {
            if (strcmp(list->runs[i].level, level) == 0) {
                list->runs[kept] = list->runs[i];
                list->spaces[kept++] = list->spaces[i];
            } else {
                us_path_free(&list->runs[i].path);
                free(list->spaces[i].z);
            }
        }
        log->first = first;
        log->count = kept - first;
    }
    list->count = kept;
}

void us_run_list_free(us_run_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        us_path_free(&list->runs[i].path);
        free(list->spaces[i].z);
    }
    free(list->runs);
    free(list->spaces);
    free(list->logs);
    json_decref(list->index);
    json_decref(list->namesakes);
    json_decref(list->pseudonyms);
    json_decref(list->rules);
    json_decref(list->levels);
    us_text_free(&list->key);
    us_text_free(&list->last_key);
    us_pool_free(&list->pool);
    *list = (us_run_list){0};
}

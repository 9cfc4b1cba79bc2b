#include "lab/logs/list.h"

#include "lab/platform/machine.h"
#include "lab/text/spelling.h"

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
    if (!list->namesakes) {
        list->most_samples = us_machine_memory() / bytes_a_sample;
        list->namesakes = json_object();
        list->ends = json_object();
    }
    us_text_clear(&list->last_key);
    json_decref(list->index);
    list->index = json_object();
    return true;
}

/* No UTF-8 holds the byte 0xff, so it parts the names beyond doubt. */
bool us_run_key(us_text *key, const us_span names[3], us_error *error) {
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
    us_log_file *log = us_run_list_log(list);
    list->spaces[list->count] = (us_run_space){0};
    list->runs[list->count++] =
        (us_run){.name = copies[0], .player = copies[1], .level = copies[2], .source = log->path};
    log->count++;
    list->samples += samples_a_run;
    return true;
}

/* So that names which are written just as they are compared still count as a spelling. */
static bool mark_as_tidy(us_text *key, us_error *error) {
    us_text_put(key, "\xff");
    return us_text_check(key, error);
}

/* The names as they are compared. Free `rooms` afterwards. */
static bool make_tidy_key(us_text *key, us_span names[3], us_text rooms[3], us_error *error) {
    for (int i = 0; i < 2; i++)
        names[i] = us_name_tidied(names[i], &rooms[i]);
    const us_span parts[] = {names[0], names[1], us_name_folded(names[2], &rooms[2])};
    return us_text_check(&rooms[0], error) && us_text_check(&rooms[1], error) &&
           us_text_check(&rooms[2], error) && us_run_key(key, parts, error) &&
           mark_as_tidy(key, error);
}

/* Of two spellings of a run's level it keeps "hall" rather than "HALL", whichever came first. */
static bool respell(us_run_list *list, us_run *run, us_span level, us_error *error) {
    const char *other = us_pool_string(&list->pool, level.bytes, level.length, error);
    run->level = other && strcmp(other, run->level) > 0 ? other : run->level;
    return other != NULL;
}

/*
 * The index has the names both as written, in `list->key`, and as compared, so that only a new
 * spelling needs tidying. NULL for a run that is new and not to be added, and on failure.
 */
static const json_t *look_up(us_run_list *list, const us_span written[3], bool add,
                             us_error *error) {
    json_t *place = json_object_get(list->index, list->key.bytes);
    if (place)
        return place;
    us_span names[] = {written[0], written[1], written[2]};
    us_text key = {0}, rooms[3] = {{0}};
    bool ok = make_tidy_key(&key, names, rooms, error);
    place = ok ? json_object_get(list->index, key.bytes) : NULL;
    if (place) {
        ok = respell(list, &list->runs[json_integer_value(place)], names[2], error);
    } else if (ok && add && add_run(list, names, error)) {
        place = json_integer((json_int_t)list->count - 1);
        ok = json_object_set_new_nocheck(list->index, key.bytes, place) == 0 || US_NO_MEMORY(error);
    }
    ok = ok && place &&
         (json_object_set_nocheck(list->index, list->key.bytes, place) == 0 || US_NO_MEMORY(error));
    us_text_free(&key);
    for (int i = 0; i < 3; i++)
        us_text_free(&rooms[i]);
    return ok ? place : NULL;
}

static size_t latest_of(const us_run_list *list, const json_t *place) {
    size_t first = (size_t)json_integer_value(place);
    return list->spaces[first].again ? list->spaces[first].again : first;
}

us_run *us_run_list_find(us_run_list *list, us_span name, us_span player, us_span level,
                         us_error *error) {
    const us_span names[] = {name, player, level};
    if (!us_run_key(&list->key, names, error))
        return NULL;
    if (list->key.length == list->last_key.length &&
        memcmp(list->key.bytes, list->last_key.bytes, list->key.length) == 0)
        return &list->runs[list->last];
    const json_t *place = look_up(list, names, true, error);
    if (!place)
        return NULL;
    list->last = latest_of(list, place);
    us_text spare = list->last_key;
    list->last_key = list->key;
    list->key = spare;
    return &list->runs[list->last];
}

us_run *us_run_list_known(us_run_list *list, const us_span names[3]) {
    const json_t *place =
        us_run_key(&list->key, names, NULL) ? look_up(list, names, false, NULL) : NULL;
    return place ? &list->runs[latest_of(list, place)] : NULL;
}

us_run *us_run_list_restart(us_run_list *list, const us_run *run, us_error *error) {
    const us_span names[] = {us_span_of(run->name), us_span_of(run->player),
                             us_span_of(run->level)};
    const json_t *place =
        us_run_key(&list->key, names, error) ? look_up(list, names, true, error) : NULL;
    if (!place || !add_run(list, names, error))
        return NULL;
    list->last = list->spaces[json_integer_value(place)].again = list->count - 1;
    return &list->runs[list->last];
}

static void free_run(us_run_list *list, size_t i) {
    us_path_free(&list->runs[i].path);
    free(list->spaces[i].z);
    free(list->spaces[i].notes);
}

void us_run_list_drop(us_run_list *list, bool (*unwanted)(void *context, const us_run *run),
                      void *context) {
    us_log_file *log = us_run_list_log(list);
    size_t kept = log->first;
    for (size_t i = log->first; i < list->count; i++) {
        if (unwanted(context, &list->runs[i])) {
            free_run(list, i);
        } else {
            list->runs[kept] = list->runs[i];
            list->spaces[kept++] = list->spaces[i];
        }
    }
    list->count = kept;
    log->count = kept - log->first;
}

static bool add_height(us_run_space *space, size_t index, double z, us_error *error) {
    if (index > 0 && !isnan(z) == !space->z)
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
    us_sample sample = {
        t, {(float)(at[0] - space->anchor[0]), (float)(at[1] - space->anchor[1])}, NAN, line, false,
        0};
    if (!isnan(heading))
        sample.heading = us_wrap_degrees((float)fmod(heading, 360));
    return add_height(space, run->path.count, at[2], error) &&
           us_path_add(&run->path, sample, error);
}

void us_run_list_keep(us_run_list *list, const char *level) {
    size_t kept = 0;
    for (us_log_file *log = list->logs; log && log < list->logs + list->log_count; log++) {
        size_t first = kept;
        for (size_t i = log->first; i < log->first + log->count; i++) {
            if (us_same_name(us_span_of(list->runs[i].level), us_span_of(level))) {
                list->runs[kept] = list->runs[i];
                list->spaces[kept++] = list->spaces[i];
            } else {
                free_run(list, i);
            }
        }
        log->first = first;
        log->count = kept - first;
    }
    list->count = kept;
}

void us_run_list_free(us_run_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free_run(list, i);
    free(list->runs);
    free(list->spaces);
    free(list->logs);
    json_decref(list->index);
    json_decref(list->namesakes);
    json_decref(list->ends);
    json_decref(list->pseudonyms);
    json_decref(list->rules);
    json_decref(list->levels);
    us_text_free(&list->key);
    us_text_free(&list->last_key);
    us_pool_free(&list->pool);
    *list = (us_run_list){0};
}

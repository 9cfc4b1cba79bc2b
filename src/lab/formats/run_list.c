#include "lab/formats/run_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 1000 };
static const double furthest = 1e9, latest = 1e14;

static bool check_name(us_span name, const char *what, us_error *error) {
    if (name.length == 0)
        return US_FAIL(error, "the %s has no name; give one", what);
    if (name.length > LONGEST_NAME)
        return US_FAIL(error, "the %s's name is longer than %d bytes", what, LONGEST_NAME);
    if (!us_is_utf8(name))
        return US_FAIL(error, "the %s's name is not UTF-8; save the file as UTF-8", what);
    return true;
}

/* `copy` counts the files that have had a run of these names. */
static us_run *add_run(us_run_list *list, us_span name, us_span player, us_span level,
                       json_int_t copy, us_error *error) {
    if (!check_name(name, "run", error) || !check_name(player, "player", error) ||
        !check_name(level, "level", error) ||
        !us_grow(&list->runs, &list->capacity, list->count + 1, sizeof(us_run), error))
        return NULL;
    char numbered[LONGEST_NAME + 32];
    snprintf(numbered, sizeof numbered, "%.*s (%lld)", (int)name.length, name.bytes,
             (long long)copy);
    name = copy > 1 ? us_span_of(numbered) : name;
    us_run run = {.name = us_pool_string(&list->pool, name.bytes, name.length, error),
                  .player = us_pool_string(&list->pool, player.bytes, player.length, error),
                  .level = us_pool_string(&list->pool, level.bytes, level.length, error),
                  .source = list->source};
    if (!run.name || !run.player || !run.level)
        return NULL;
    if (json_object_set_new_nocheck(list->index, list->key.bytes,
                                    json_pack("[II]", (json_int_t)list->count, copy)) != 0) {
        us_error_set(error, "out of memory");
        return NULL;
    }
    list->runs[list->count] = run;
    return &list->runs[list->count++];
}

us_run *us_run_list_find(us_run_list *list, us_span name, us_span player, us_span level,
                         us_error *error) {
    /* No UTF-8 holds the byte 0xff, so it parts the names beyond doubt. */
    const us_span names[] = {name, player, level};
    us_text_clear(&list->key);
    for (int i = 0; i < US_COUNT(names); i++) {
        us_text_add(&list->key, names[i].bytes, names[i].length);
        us_text_put(&list->key, "\xff");
    }
    if (!us_text_check(&list->key, error))
        return NULL;
    if (!list->index)
        list->index = json_object();
    const json_t *entry = json_object_get(list->index, list->key.bytes);
    if (!entry)
        return add_run(list, name, player, level, 1, error);
    us_run *run = &list->runs[json_integer_value(json_array_get(entry, 0))];
    if (run->source == list->source)
        return run;
    return add_run(list, name, player, level, json_integer_value(json_array_get(entry, 1)) + 1,
                   error);
}

bool us_run_extend(us_run *run, double t, double x, double y, double heading, int line,
                   us_error *error) {
    if (fabs(x) > furthest || fabs(y) > furthest)
        return US_FAIL(error, "(%g, %g) lies off any level", x, y);
    if (fabs(t) > latest)
        return US_FAIL(error, "%g is not a time in seconds", t);
    us_path *path = &run->path;
    if (path->count > 0 && t < path->samples[path->count - 1].t)
        return US_FAIL(error,
                       "run \"%s\" goes back in time, from %.12g s to %.12g s; sort its rows by "
                       "time, or give each run a name of its own",
                       run->name, path->samples[path->count - 1].t, t);
    us_sample sample = {t, {(float)x, (float)y}, NAN, (uint32_t)line};
    if (!isnan(heading))
        sample.heading = us_wrap_degrees((float)fmod(heading, 360));
    return us_path_add(path, sample, error);
}

void us_run_list_free(us_run_list *list) {
    for (size_t i = 0; i < list->count; i++)
        us_path_free(&list->runs[i].path);
    free(list->runs);
    json_decref(list->index);
    json_decref(list->pseudonyms);
    us_text_free(&list->key);
    us_pool_free(&list->pool);
    *list = (us_run_list){0};
}

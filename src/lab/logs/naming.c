/* Giving the runs of a log their final names, once it has been read. */
#include "lab/logs/list.h"

#include <string.h>

const char *us_run_list_stem(us_run_list *list, us_error *error) {
    static const char *const extensions[] = {".gz",    ".csv",    ".tsv", ".txt", ".json",
                                             ".jsonl", ".ndjson", ".log", NULL};
    const char *stem = us_file_stem(us_run_list_log(list)->path, extensions, &list->pool, error);
    return stem && list->folder ? us_join_path(list->folder, stem, &list->pool, error) : stem;
}

static bool key_of(us_run_list *list, const char *name, const us_run *run, us_error *error) {
    const us_span names[] = {us_span_of(name), us_span_of(run->player), us_span_of(run->level)};
    return us_run_key(&list->key, names, error);
}

static const char *inner_name(const us_run *run) {
    const char *mark = strrchr(run->name, *US_WITHIN);
    return mark ? mark + 1 : run->name;
}

/* Trial 1 of block 2 is "2-1" if the log has another trial 1, and otherwise just "1". */
static bool shorten_names(us_run_list *list, us_error *error) {
    us_run *first = list->runs + us_run_list_log(list)->first, *end = list->runs + list->count;
    json_t *seen = json_object();
    bool ok = true, repeats = false;
    for (us_run *run = first; ok && !repeats && run < end; run++) {
        ok = key_of(list, inner_name(run), run, error);
        repeats = ok && json_object_get(seen, list->key.bytes);
        ok = ok && (json_object_set_new_nocheck(seen, list->key.bytes, json_null()) == 0 ||
                    US_NO_MEMORY(error));
    }
    json_decref(seen);
    for (us_run *run = first; ok && run < end; run++) {
        run->name = repeats ? run->name : inner_name(run);
        for (char *mark; (mark = strchr(run->name, *US_WITHIN)) != NULL;)
            *mark = '-';
    }
    return ok;
}

/* A run that starts just when and where its namesake in another file ended is the rest of it. */
static bool check_apart(us_run_list *list, const us_run *run, us_error *error) {
    const double *anchor = list->spaces[run - list->runs].anchor;
    const us_sample *first = run->path.samples, *last = first + run->path.count - 1;
    const char *source;
    double t, x, y, step, stride;
    if (run->path.count == 0 || !key_of(list, run->name, run, error))
        return run->path.count == 0;
    if (json_unpack(json_object_get(list->ends, list->key.bytes), "[sFFFFF]", &source, &t, &x, &y,
                    &step, &stride) == 0 &&
        strcmp(source, run->source) != 0 && first->t > t && first->t - t <= 4 * step &&
        hypot(first->at.x + anchor[0] - x, first->at.y + anchor[1] - y) <= 4 * stride)
        return US_FAIL_AS(error, US_ERROR_CHOICE,
                          "%s: run \"%.60s\" goes on from %s; join the two files or, if each holds "
                          "a run of its own, give " US_PARAM "columns run=",
                          run->source, run->name, source);
    double steps = fmax((double)(last - first), 1);
    json_object_set_new_nocheck(list->ends, list->key.bytes,
                                json_pack("[offfff]", json_string_nocheck(run->source), last->t,
                                          last->at.x + anchor[0], last->at.y + anchor[1],
                                          (last->t - first->t) / steps,
                                          us_path_length(&run->path) / steps));
    return true;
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
    bool ok = (unnamed || check_apart(list, run, error)) &&
              key_of(list, us_text_string(&name), run, error);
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
    bool ok = stem && shorten_names(list, error), several_levels = false;
    for (size_t i = first; i < list->count; i++)
        several_levels |= strcmp(list->runs[i].level, list->runs[first].level) != 0;
    for (size_t i = first; ok && i < list->count; i++)
        ok = name_run(list, &list->runs[i], stem, several_levels, error);
    return ok;
}

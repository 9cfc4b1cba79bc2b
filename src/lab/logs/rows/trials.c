#include "lab/logs/rows/trials.h"

#include "lab/logs/rows/values.h"

#include <string.h>

static us_span span_of(const json_t *text) {
    return (us_span){json_string_value(text), json_string_length(text)};
}

/* Whether the time from `last` to `t` is long, for the run that began at `first`. */
static bool is_silence(const us_sample *first, const us_sample *last, double t) {
    return t - last->t > 2 * (last->t - first->t) / fmax((double)(last - first), 1);
}

static bool counts_up(us_span from, us_span to) {
    double before, after;
    return us_read_number(from, &before) && us_read_number(to, &after) && after == before + 1;
}

static const us_run *run_in(us_recorder *r, const us_span names[3], us_span block) {
    us_text name = {0};
    us_text_print(&name, "%s%.*s" US_WITHIN "%.*s", us_text_string(&r->name), (int)block.length,
                  block.bytes, (int)names[0].length, names[0].bytes);
    const us_run *run = us_run_list_known(
        r->list, (us_span[]){{us_text_string(&name), name.length}, names[1], names[2]});
    us_text_free(&name);
    return run;
}

/* The clock or the player is back at the start, or there was a break with a sign of a new block. */
static bool begins_again(const us_recorder *r, const us_run *run, double t, const double at[3],
                         bool counted) {
    const us_sample *first = run->path.samples, *last = first + run->path.count - 1;
    const us_run_space *space = &r->list->spaces[run - r->list->runs];
    const us_run *latest = &r->list->runs[r->list->last];
    us_vec here = {(float)(at[0] - space->anchor[0]), (float)(at[1] - space->anchor[1])};
    double z = at[2] - space->anchor[2];
    double from_first = hypot(us_distance(here, first->at), space->z ? z - space->z[0] : 0),
           from_last =
               hypot(us_distance(here, last->at), space->z ? z - space->z[last - first] : 0),
           stride = last > first ? us_distance(last[-1].at, last->at) : 0;
    bool timed = !isnan(t),
         other_between = latest != run && strcmp(latest->player, run->player) == 0;
    return t < last->t || t == first->t || from_last > 2 * fmax(from_first, stride) ||
           ((other_between || (counted && last > first)) && (!timed || is_silence(first, last, t)));
}

static void remember(us_recorder *r, size_t key_length, us_span block) {
    r->name.failed |= r->trial.failed || json_object_setn_new_nocheck(
                                             r->blocks, r->trial.bytes, key_length,
                                             json_stringn_nocheck(block.bytes, block.length)) != 0;
}

us_span us_trials_block_of(us_recorder *r, const us_row *row, const us_span names[3],
                           us_span cell) {
    us_text *key = &r->trial;
    us_run_key(key, names, NULL);
    us_text_put(key, us_text_string(&r->name));
    /* The trial's key by itself leads to its latest block. */
    size_t trial_length = key->length;
    us_text_put(key, US_WITHIN);
    us_text_add(key, cell.bytes, cell.length);
    const json_t *known = json_object_getn(r->blocks, us_text_string(key), key->length);
    if (known)
        return span_of(known);
    const json_t *latest = json_object_getn(r->blocks, us_text_string(key), trial_length);
    const us_run *run = latest ? run_in(r, names, span_of(latest)) : NULL;
    double t = NAN, at[3] = {0, 0, NAN};
    if (!us_row_position(r, row, at, NULL) ||
        (r->columns.places[US_COLUMN_T] >= 0 && !us_row_time(r, row, &t, &(us_time_note){0}, NULL)))
        return run && cell.length == 0 ? span_of(latest) : cell;
    if (run && !begins_again(r, run, t, at, counts_up(span_of(latest), cell)))
        cell = span_of(latest);
    else
        remember(r, trial_length, cell);
    remember(r, key->length, cell);
    return cell;
}

/* The sample with which `run` goes on after a silence in which `next` was played; else NULL. */
static const us_sample *return_after(const us_run *run, const us_run *next) {
    const us_sample *first = run->path.samples, *end = first + run->path.count,
                    *other = next->path.samples;
    for (const us_sample *s = first + 2; next->path.count >= 2 && s < end; s++)
        if (s[-1].t <= other[0].t && other[1].t <= s->t && s[-1].line <= other[0].line &&
            other[1].line <= s->line && is_silence(first, s - 1, s->t))
            return s;
    return NULL;
}

bool us_trials_check_apart(const us_recorder *r, us_error *error) {
    const us_run_list *list = r->list;
    json_t *latest = json_object();
    const us_run *run = NULL;
    const us_sample *back = NULL;
    for (size_t i = us_run_list_log(list)->first; r->columns.in_turn && !back && i < list->count;
         i++) {
        const us_run *next = &list->runs[i];
        const json_t *before = json_object_get(latest, next->player);
        run = before ? &list->runs[json_integer_value(before)] : NULL;
        back = run && run->path.count > 2 && strcmp(run->name, next->name) != 0
                   ? return_after(run, next)
                   : NULL;
        json_object_set_new_nocheck(latest, next->player, json_integer((json_int_t)i));
    }
    json_decref(latest);
    if (!back)
        return true;
    const char *mark = strrchr(run->name, *US_WITHIN);
    return US_FAIL_AS(
        error, US_ERROR_CHOICE,
        "%s:%d: run \"%.60s\" comes back here after another was played; name all the columns that "
        "tell runs apart, as in " US_PARAM
        "columns run=condition+trial, or, if it is one run, give " US_PARAM "columns run=%d",
        run->source, back->line, mark ? mark + 1 : run->name, r->columns.places[US_COLUMN_RUN] + 1);
}

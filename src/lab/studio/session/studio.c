#include "lab/studio/session/studio.h"

#include "lab/platform/machine.h"
#include "lab/playtest/compare/comparison.h"
#include "lab/playtest/steps.h"

#include <assert.h>
#include <string.h>

/* In seconds: between looks at the files, for which a file must be left alone before it is read,
 * and for which the page may have to wait. */
static const double look_every = 0.1, settling = 0.3, moment = 0.2;
enum { MOST_UNDONE = 100 };

us_batch *us_studio_batch(const us_studio *s) {
    return s->what_if.variant   ? &s->what_if.variant->batch
           : s->shown->playable ? &s->shown->batch
                                : NULL;
}

const us_level *us_studio_level(const us_studio *s) {
    return s->what_if.variant ? s->what_if.variant->level
           : s->shown->file   ? s->shown->file->level
                              : NULL;
}

const us_explore_rules *us_studio_rules(const us_studio *s) {
    return us_studio_batch(s) ? us_studio_batch(s)->levels->result->rules : &s->shown->rules;
}

static void replace(us_studio_version **place, us_studio_version *version) {
    us_studio_version_free(*place);
    *place = version;
}

void us_studio_drop_edits(us_studio *s) {
    us_variant_free(s->what_if.variant);
    json_decref(s->what_if.edits);
    us_text_free(&s->what_if.changes);
    s->what_if = (us_what_if){0};
    s->failure.message[0] = '\0';
    s->view++;
    s->revision++;
}

static bool add_files(us_paths *paths, const us_studio_version *v, us_pool *pool) {
    const char *choices[] = {v->choices_path,
                             us_path_beside(v->choices_path, US_FOLDER_CHOICES, pool, NULL)};
    return choices[1] && us_paths_add(paths, (us_paths){choices, US_COUNT(choices)}, pool, NULL) &&
           us_paths_add(paths, us_studio_reading(v)->sought, pool, NULL);
}

static void watch_files(us_studio *s) {
    us_pool pool = {0};
    us_paths paths = s->options->playtest.call.arguments;
    if (add_files(&paths, s->shown, &pool) && (!s->unfit || add_files(&paths, s->unfit, &pool)))
        us_watch_only(&s->watch, paths);
    us_pool_free(&pool);
}

static void show(us_studio *s, us_studio_version *v) {
    us_studio_drop_edits(s);
    if (s->shown && s->shown->playable && us_batch_is_played(&s->shown->batch))
        replace(&s->before, s->shown);
    else
        us_studio_version_free(s->shown);
    if (s->before && strcmp(s->before->part.value, v->part.value) != 0)
        replace(&s->before, NULL);
    replace(&s->unfit, NULL);
    us_text_clear(&s->changes);
    s->shown = v;
    s->reading++;
    s->slice = 1;
    watch_files(s);
}

bool us_studio_reload(us_studio *s, const char *part, us_error *error) {
    us_studio_version *v = us_studio_version_read(s->options, part, NULL, error);
    /* Its choices go by its name as the project spells it. */
    if (v && *part && v->file && v->file->part && strcmp(part, v->file->part) != 0)
        replace(&v, us_studio_version_read(s->options, v->file->part, NULL, error));
    if (!v)
        return false;
    if (*part && json_object_size(v->offers) > 0 && !us_studio_reading(v)->part &&
        json_object_size(json_object_get(v->offers, "levels")) == 0) {
        us_studio_version_free(v);
        return US_FAIL(error, "%s: holds one level; leave out " US_PARAM "level",
                       s->options->playtest.call.arguments.items[0]);
    }
    json_array_clear(s->undo);
    show(s, v);
    return true;
}

bool us_studio_open(us_studio *s, const us_studio_options *options, us_error *error) {
    const char *path = options->playtest.call.arguments.items[0];
    *s = (us_studio){.options = options, .undo = json_array(), .changed_at = INFINITY};
    if (us_exists(path) && !us_is_file(path))
        return US_FAIL(error, "%s: is not a file that could be read again; name the level's file",
                       path);
    us_watch_accept(&s->watch, path);
    if (!us_studio_reload(s, options->level ? options->level : "", error))
        return false;
    /* The page can mend what is wrong with the choices, and nothing else. */
    const us_studio_version *v = s->shown;
    if (v->file || v->problem.kind == US_ERROR_CHOICE || v->preview.beside.path)
        return true;
    *error = v->problem;
    return false;
}

void us_studio_free(us_studio *s) {
    us_studio_drop_edits(s);
    us_studio_version_free(s->shown);
    us_studio_version_free(s->unfit);
    us_studio_version_free(s->before);
    us_text_free(&s->changes);
    json_decref(s->undo);
    json_decref(s->watch.stamps);
}

static bool notice_change(us_studio *s) {
    s->looked_at = us_machine_seconds();
    if (!us_watch_look(&s->watch))
        return false;
    s->revision += isinf(s->changed_at) != 0;
    s->changed_at = s->looked_at;
    return true;
}

/* What was written only in part may well be a level still, but seldom one that can be played. */
static void take_in_change(us_studio *s) {
    us_studio_version *v =
        us_studio_version_read(s->options, s->shown->part.value, NULL, &s->failure);
    if (notice_change(s)) {
        us_studio_version_free(v);
        return;
    }
    s->changed_at = INFINITY;
    s->revision++;
    if (v && !json_equal(v->choices, us_studio_latest(s)->choices))
        json_array_clear(s->undo);
    if (v && !v->playable && (s->shown->playable || (s->shown->file && !v->file))) {
        replace(&s->unfit, v);
        s->reading++;
        watch_files(s);
    } else if (v) {
        show(s, v);
    }
}

static bool write_choices(us_studio *s, const char *path, json_t *choices, us_error *error) {
    us_text text = {0};
    us_json_write(&text, json_incref(choices), true);
    bool ok =
        us_write_file("level", path, &text, (us_paths){0}, &s->options->playtest.call.work, error);
    us_text_free(&text);
    us_watch_accept(&s->watch, path);
    return ok;
}

/* They are tried before they are written, and never written over what the studio has not read. */
static bool keep_choices(us_studio *s, json_t *choices, bool keeps_unreadable, us_error *error) {
    const us_studio_version *latest = us_studio_latest(s);
    assert(latest->choices);
    us_studio_version *v = us_studio_version_read(s->options, latest->part.value, choices, error);
    bool ok = v && (v->file || keeps_unreadable || US_FAIL(error, "%s", v->problem.message)) &&
              ((!notice_change(s) && isinf(s->changed_at)) ||
               US_FAIL(error, "a file has just changed; try again")) &&
              write_choices(s, latest->choices_path, choices, error) &&
              (v->choices_path = us_pool_string(&v->batch.inputs.pool, latest->choices_path,
                                                strlen(latest->choices_path), error));
    if (!ok) {
        us_studio_version_free(v);
        return false;
    }
    json_decref(v->choices);
    v->choices = json_incref(choices);
    show(s, v);
    return true;
}

bool us_studio_choose(us_studio *s, json_t *choices, bool keeps_unreadable, us_error *error) {
    json_t *before = json_incref(us_studio_latest(s)->choices);
    bool ok = keep_choices(s, choices, keeps_unreadable, error);
    if (ok && json_array_append(s->undo, before) == 0 && json_array_size(s->undo) > MOST_UNDONE)
        json_array_remove(s->undo, 0);
    json_decref(before);
    return ok;
}

bool us_studio_undo(us_studio *s, us_error *error) {
    size_t count = json_array_size(s->undo);
    return ((count > 0 && us_studio_latest(s)->choices) ||
            US_FAIL(error, "there is nothing to undo")) &&
           keep_choices(s, json_array_get(s->undo, count - 1), true, error) &&
           json_array_remove(s->undo, count - 1) == 0;
}

bool us_studio_try(us_studio *s, const us_level_edit *edit, json_t *description, us_error *error) {
    const us_batch *batch = &s->shown->batch;
    us_variant *variant = us_variant_create(batch, batch->levels, us_studio_level(s), edit,
                                            batch->options.seed, error);
    if (!variant) {
        json_decref(description);
        return false;
    }
    json_t *edits =
        us_json_push(s->what_if.edits ? json_incref(s->what_if.edits) : json_array(), description);
    us_studio_drop_edits(s);
    s->what_if = (us_what_if){.variant = variant, .edits = edits};
    return true;
}

static bool compare(const us_batch *old, const us_batch *new, us_text *lines, us_error *error) {
    us_error unlike;
    if (!us_check_like_units(old->levels->entry->level, new->levels->entry->level, &unlike)) {
        us_text_put(lines, "The two versions are too unlike to be compared.\n");
        return true;
    }
    us_pool pool = {0};
    us_comparison c = {.levels = (us_batch_level[]){*old->levels, *new->levels}};
    bool ok = us_comparison_match(&c, &pool, error) && us_comparison_measure(&c, &pool, error);
    if (ok)
        us_comparison_put_answers(lines, &c);
    us_pool_free(&pool);
    return ok && us_text_check(lines, error);
}

typedef enum task { REST, PLAY, COMPARE, PLAY_EDITS, COMPARE_EDITS, SUGGEST } task;

/* What is on the page comes first. */
static task next_task(const us_studio *s) {
    const us_batch *own = &s->shown->batch;
    const us_variant *variant = s->what_if.variant;
    return !s->shown->playable || *s->failure.message                                ? REST
           : variant && !us_batch_is_played(&variant->batch)                         ? PLAY_EDITS
           : !us_batch_is_played(own)                                                ? PLAY
           : variant && s->what_if.changes.length == 0                               ? COMPARE_EDITS
           : s->before                                                               ? COMPARE
           : own->levels->result->finding_count > 0 && !own->levels->suggestion.done ? SUGGEST
                                                                                     : REST;
}

static bool do_task(us_studio *s, task what, us_error *error) {
    us_batch *own = &s->shown->batch;
    switch (what) {
    case PLAY:
    case PLAY_EDITS:
        return us_batch_play_more(what == PLAY ? own : &s->what_if.variant->batch, s->slice, error);
    case COMPARE_EDITS:
        return compare(own, &s->what_if.variant->batch, &s->what_if.changes, error);
    case COMPARE:
        return compare(&s->before->batch, own, &s->changes, error);
    default:
        return us_edit_search_step(&s->shown->search, own, own->levels, s->slice, error);
    }
}

bool us_studio_work(us_studio *s) {
    double began = us_machine_seconds();
    if (began > s->looked_at + look_every)
        notice_change(s);
    if (began > s->changed_at + settling) {
        take_in_change(s);
        return true;
    }
    task what = next_task(s);
    if (what == REST)
        return false;
    us_error error;
    s->slice = US_MAX(s->slice, s->options->playtest.call.work.threads);
    if (!do_task(s, what, &error))
        s->failure = error;
    if (what == COMPARE)
        replace(&s->before, NULL);
    double share = moment / fmax(us_machine_seconds() - began, 1e-3);
    if (what == PLAY || what == PLAY_EDITS)
        s->slice = (int)fmin(s->slice * fmin(share, 4), s->shown->batch.options.runs);
    s->revision +=
        what != SUGGEST || s->shown->batch.levels->suggestion.done || *s->failure.message;
    return true;
}

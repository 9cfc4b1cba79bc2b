#include "lab/studio/session/version.h"

#include "lab/levels/names.h"
#include "lab/playtest/steps.h"

#include <stdlib.h>
#include <string.h>

/* The page has a control for each parameter, by this name. */
static const us_spelling as_controls = {"\u201c", "\u201d", ' ', "=", NULL};

static void prepare_batch(us_studio_version *v, const us_studio_options *options, json_t *choices) {
    us_playtest_options *own = &v->batch.options;
    *own = options->playtest;
    own->call.work = us_work_within(&options->playtest.call.work);
    own->call.work.threads = options->playtest.call.work.threads;
    own->call.work.spelling = &as_controls;
    own->call.work.kept = &v->warnings;
    own->input.choices = (us_given_choices){&v->part, *v->part.value != '\0'};
    own->input.own_choices = choices;
    own->input.offers = v->offers;
}

static bool read_preview(us_studio_version *v, json_t *choices) {
    const us_playtest_options *options = &v->batch.options;
    us_level_reading reading = {options->input.choices, .leniency = US_PREVIEW,
                                .own_choices = choices, .offers = v->offers, .with_art = true};
    v->rules = us_explore_defaults();
    return us_level_file_read(&v->preview, options->call.arguments.items[0], &reading,
                              &options->call.work, NULL) &&
           us_level_apply_rules(v->preview.level, &v->rules, NULL);
}

static void read_level(us_studio_version *v, json_t *choices) {
    us_batch *batch = &v->batch;
    if (us_batch_read(batch, &v->problem)) {
        v->file = batch->inputs.level_files;
        v->rules = batch->inputs.dataset.levels->rules;
        v->playable =
            us_batch_open_levels(batch, &v->problem) && us_batch_prepare(batch, &v->problem);
    } else if (read_preview(v, choices)) {
        v->file = &v->preview;
    }
    if (v->file)
        v->rules = us_rules_in_cells(v->file->level, v->rules);
    if (v->playable)
        us_batch_warn(batch);
    else
        us_error_spell(&v->problem, &as_controls);
}

static json_t *read_choices(const char *path) {
    us_input input;
    json_t *json = us_input_open(&input, path, 1e7, NULL) ? us_json_parse(&input, NULL) : NULL;
    us_input_close(&input);
    if (json_is_object(json))
        return json;
    json_decref(json);
    return NULL;
}

static const char *path_called(us_studio_version *v, const char *name, us_error *error) {
    return us_path_beside(v->batch.options.call.arguments.items[0],
                          us_phrase("%s" US_BESIDE_EXTENSION, name).text, &v->batch.inputs.pool,
                          error);
}

/* One level of a project gets a file of its own, unless the studio was opened on the choices. So
 * does a level whose usual name is taken by the choices of another file. */
static const char *path_for_choices(us_studio_version *v, const char *used, us_error *error) {
    const char *source = v->batch.options.call.arguments.items[0], *part = v->part.value;
    if (used && (!*part || !v->choices || json_object_get(v->choices, "level") ||
                 us_same_file(used, source)))
        return used;
    const char *name = us_level_name(source, &v->batch.inputs.pool, error);
    if (!name || !us_is_plain_name(part))
        return name ? path_called(v, us_file_name(source), error) : NULL;
    const char *usual = path_called(v, *part ? part : name, error);
    if (!usual || !us_exists(usual) || (used && us_same_file(used, usual)))
        return usual;
    return path_called(v, *part ? us_phrase("%s.%s", name, part).text : us_file_name(source),
                       error);
}

/* A level's own file begins as a copy of the whole project's. No file is ever replaced that was not
 * read. */
static bool find_choices(us_studio_version *v, us_error *error) {
    const us_level_file *file = us_studio_reading(v);
    const char *used = file->beside.path, *part = v->part.value;
    v->choices =
        used ? read_choices(used) : json_pack("{si}", "format_version", US_CHOICES_VERSION);
    if (!(v->choices_path = path_for_choices(v, used, error)))
        return false;
    bool is_used = used && us_same_file(used, v->choices_path);
    if (*part && !json_object_get(v->choices, "level")) {
        if (!is_used)
            json_object_set_new(v->choices, "file", json_string(us_file_name(file->path)));
        json_object_set_new(v->choices, "level", json_string(part));
    }
    if (!used && !file->looked_beside)
        us_error_set(&v->frozen, "the level's file cannot be read; save it again first");
    else if (!v->choices || (!is_used && us_exists(v->choices_path)))
        us_error_set(&v->frozen, "%s is damaged, or is for another file; mend or move it first",
                     us_file_name(v->choices_path));
    if (*v->frozen.message) {
        json_decref(v->choices);
        v->choices = NULL;
    }
    return true;
}

us_studio_version *us_studio_version_read(const us_studio_options *options, const char *part,
                                          json_t *choices, us_error *error) {
    size_t length = strlen(part);
    us_studio_version *v = us_alloc(1, sizeof *v + length + 1, error);
    if (!v)
        return NULL;
    v->part = (us_given_choice){"level", memcpy(v + 1, part, length + 1)};
    v->offers = json_object();
    prepare_batch(v, options, choices);
    read_level(v, choices);
    if (us_work_may_go_on(&options->playtest.call.work, error) && find_choices(v, error))
        return v;
    us_studio_version_free(v);
    return NULL;
}

void us_studio_version_free(us_studio_version *v) {
    if (!v)
        return;
    us_variant_free(v->search.variant);
    us_batch_free(&v->batch);
    us_level_file_free(&v->preview);
    us_warnings_free(&v->warnings);
    json_decref(v->offers);
    json_decref(v->choices);
    free(v);
}

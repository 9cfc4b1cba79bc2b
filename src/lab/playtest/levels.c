/* What can be told of a playtest's levels before any bot plays them. */
#include "lab/playtest/batch.h"

#include <string.h>

/* A level that cannot be started fails alone, unless nothing would be left to report. */
static bool set_aside(us_batch *batch, const us_level_entry *entry, us_error *error) {
    if (error->kind != US_ERROR_INPUT || batch->options.input.versions ||
        batch->unplayed_count + 1 == batch->inputs.named_count)
        return US_FAIL_AT(error, "%s", entry->source);
    us_unplayed *unplayed = &batch->unplayed[batch->unplayed_count++];
    unplayed->entry = entry;
    us_error_set(&unplayed->cause, "was not played, as %s", error->message);
    us_error_spell(&unplayed->cause, batch->options.call.work.spelling);
    return true;
}

bool us_batch_open_levels(us_batch *batch, us_error *error) {
    us_inputs *m = &batch->inputs;
    batch->levels = US_NEW(&m->pool, us_batch_level, m->named_count, error);
    batch->unplayed = US_NEW(&m->pool, us_unplayed, m->named_count, error);
    bool ok = batch->levels && batch->unplayed;
    for (int i = m->named_count; ok && i < m->dataset.level_count; i++)
        ok = us_level_entry_check_way(&m->dataset.levels[i], error);
    for (int i = 0; ok && i < m->named_count; i++) {
        const us_level_entry *entry = &m->dataset.levels[i];
        /* Bots that cannot get through say nothing of people who could, on another version. */
        if (entry->count > 0 && !us_level_entry_check_way(entry, error)) {
            if (error->kind != US_ERROR_INPUT)
                return false;
            us_warn(&batch->options.call.work,
                    "%s: its recorded runs are left out, as bots cannot finish it", entry->source);
            us_inputs_drop_runs(m, i);
        }
        if (!us_level_entry_can_start(entry, error)) {
            ok = set_aside(batch, entry, error);
            continue;
        }
        us_batch_level *level = &batch->levels[batch->level_count++];
        *level = (us_batch_level){.entry = entry, .map = {entry->level, i}};
        ok = us_playtest_open(&level->test, entry->level, &entry->rules, error) &&
             us_work_may_go_on(&batch->options.call.work, error);
    }
    return ok;
}

/* Levels of one project share a path, so that alone does not say whose a warning is. */
static bool is_of_a_level(const us_batch *batch, const us_warning *warning) {
    for (int i = 0; warning->path && i < batch->level_count; i++) {
        const us_level_file *file = &batch->inputs.level_files[batch->levels[i].map.id];
        if (strcmp(file->path, warning->path) != 0)
            continue;
        for (size_t n = 0; n < json_array_size(file->warnings); n++)
            if (strcmp(json_string_value(json_array_get(file->warnings, n)), warning->said) == 0)
                return true;
    }
    return false;
}

static void sort_warnings(us_batch *batch) {
    const us_call *call = &batch->options.call;
    const us_warnings *given = call->work.kept;
    for (size_t i = 0; i < given->count; i++)
        if (!is_of_a_level(batch, &given->of[i]))
            us_put_warning(&batch->warnings, call, given->of[i].text);
    for (us_batch_level *level = batch->levels; level < batch->levels + batch->level_count;
         level++) {
        const json_t *own = batch->inputs.level_files[level->map.id].warnings;
        for (size_t n = 0; n < json_array_size(own); n++)
            us_put_warning(&level->warnings, call, json_string_value(json_array_get(own, n)));
    }
}

static const char *other_settings(const us_batch *batch) {
    const us_level_entry *levels = batch->inputs.dataset.levels;
    const us_level_file *files = batch->inputs.level_files;
    const us_fields *rules = us_explore()->rules;
    if (us_fields_hash(rules, &levels[0].rules) != us_fields_hash(rules, &levels[1].rules))
        return "The two versions have different rules in their NAME.level.json, so changes may "
               "come "
               "from those and not from the edit.";
    if (!files[0].beside.path != !files[1].beside.path)
        return "Only one of the two versions has a NAME.level.json, so changes may come from that "
               "and not from the edit.";
    return NULL;
}

static void warn(us_batch *batch, us_batch_level *level, const char *warning, bool is_fault) {
    const us_call *call = &batch->options.call;
    if (is_fault)
        us_alert(&call->work, level->entry->source, warning);
    else
        us_warn(&call->work, "%s: %s", level->entry->source, warning);
    us_put_warning(is_fault ? &level->fault : &level->warnings, call, warning);
}

static void warn_of_level(us_batch *batch, us_batch_level *level) {
    const us_playtest_summary *result = &level->test.result;
    for (int i = 0; i < result->warning_count; i++)
        warn(batch, level, result->warnings[i], i == 0 && !result->can_be_finished);
    if (batch->options.input.versions && level > batch->levels && other_settings(batch))
        warn(batch, level, other_settings(batch), false);
}

void us_batch_warn(us_batch *batch) {
    sort_warnings(batch);
    for (int i = 0; i < batch->level_count; i++)
        warn_of_level(batch, &batch->levels[i]);
    for (const us_unplayed *u = batch->unplayed; u < batch->unplayed + batch->unplayed_count; u++) {
        us_alert(&batch->options.call.work, u->entry->source, u->cause.message);
        us_text_put_printable(&batch->warnings, us_file_name(u->entry->source));
        us_text_print(&batch->warnings, ": %s\n", u->cause.message);
    }
}

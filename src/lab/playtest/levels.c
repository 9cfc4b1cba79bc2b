/* What can be told of a playtest's levels before any bot plays them. */
#include "lab/playtest/steps.h"
#include "runtime/playtest/stages.h"

#include <string.h>

/* A level that cannot be started fails alone, unless nothing would be left to report. */
static bool set_aside(us_batch *batch, const us_level_entry *entry, us_error *error) {
    if (error->kind != US_ERROR_INPUT || batch->unplayed_count + 1 == batch->inputs.named_count)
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
            us_warn_of_file(&batch->options.call.work, entry->source,
                            "its recorded runs are left out, as bots cannot finish it");
            us_inputs_drop_runs(m, i);
        }
        if (!us_level_entry_can_start(entry, error)) {
            ok = set_aside(batch, entry, error);
            continue;
        }
        us_playtest *test = us_playtest_open(entry->level, &entry->rules, error);
        if (!test)
            return false;
        batch->levels[batch->level_count++] =
            (us_batch_level){.entry = entry,
                             .map = {entry->level, i, m->level_files[i].art},
                             .reached = &test->reach.floor,
                             .test = test,
                             .result = us_playtest_result(test)};
        ok = us_work_may_go_on(&batch->options.call.work, error);
    }
    return ok;
}

/* Levels of one project share a path, so each takes its reader's warnings from its own file. */
static bool is_from_a_reader(const us_batch *batch, const us_warning *warning) {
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

/* NULL if the warning is of no level that is played. */
static us_batch_level *level_of(const us_batch *batch, const us_warning *warning) {
    for (int i = 0; warning->path && i < batch->level_count; i++)
        if (strcmp(batch->levels[i].entry->source, warning->path) == 0)
            return &batch->levels[i];
    return NULL;
}

static void sort_warnings(us_batch *batch) {
    const us_call *call = &batch->options.call;
    for (us_batch_level *level = batch->levels; level < batch->levels + batch->level_count;
         level++) {
        const json_t *own = batch->inputs.level_files[level->map.id].warnings;
        for (size_t n = 0; n < json_array_size(own); n++)
            us_put_warning(&level->warnings, call, json_string_value(json_array_get(own, n)));
    }
    for (size_t i = 0; i < call->work.kept->count; i++) {
        const us_warning *warning = &call->work.kept->of[i];
        if (is_from_a_reader(batch, warning))
            continue;
        us_batch_level *level = level_of(batch, warning);
        us_put_warning(level ? &level->warnings : &batch->warnings, call,
                       level ? warning->said : warning->text);
    }
}

static void warn(us_batch *batch, us_batch_level *level, const char *warning, bool is_fault) {
    const us_call *call = &batch->options.call;
    if (is_fault)
        us_alert(&call->work, level->entry->source, warning);
    else
        us_warn_of_file(&call->work, level->entry->source, warning);
    us_put_warning(is_fault ? &level->fault : &level->warnings, call, warning);
}

static void warn_of_level(us_batch *batch, us_batch_level *level) {
    const us_playtest_summary *result = level->result;
    for (int i = 0; i < result->warning_count; i++)
        warn(batch, level, result->warnings[i], i == 0 && !result->can_be_finished);
}

void us_batch_warn_of(us_batch *batch, us_batch_level *level, const char *warning) {
    warn(batch, level, warning, false);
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

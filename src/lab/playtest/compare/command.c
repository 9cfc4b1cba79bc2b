/* understudy compare: what an edit to a level changes. */
#include "lab/command/command.h"
#include "lab/levels/options.h"
#include "lab/playtest/checks.h"
#include "lab/playtest/compare/comparison.h"
#include "lab/playtest/report/report.h"
#include "lab/playtest/steps.h"

static json_t *changes_json(const us_comparison *c) {
    json_t *list = json_array();
    for (const us_change *change = c->changes; change < c->changes + c->count; change++) {
        json_t *json =
            json_pack("{ss so so s[oo] sb}", "figure", us_change_names[change->kind], "old",
                      us_json_number(change->value[0]), "new", us_json_number(change->value[1]),
                      "interval", us_json_number(change->interval.low),
                      us_json_number(change->interval.high), "beyond_noise", change->real);
        if (change->kind >= US_CHANGE_TARGET_TIME)
            json = us_json_with(json, "targets",
                                json_pack("[ii]", change->target[0] + 1, change->target[1] + 1));
        list = us_json_push(list, json);
    }
    return list;
}

/* In cells, or in a scene's square units. */
static json_t *area_json(const us_level *level, double area) {
    return level->scene ? us_json_number(area) : json_integer((json_int_t)area);
}

static json_t *edit_json(const us_edit *edit, const us_level *new) {
    if (!edit->overlay.alike)
        return json_null();
    const us_patch *patches = edit->patches;
    return json_pack("{so so so so so}", "cells", area_json(new, edit->edited_area), "sealed",
                     area_json(new, patches[US_SEALED].area), "opened",
                     area_json(new, patches[US_OPENED].area), "walled",
                     area_json(new, patches[US_WALLED].area), "stranded",
                     area_json(new, patches[US_STRANDED].area));
}

static void put_digest(us_text *digest, const us_batch_level *levels, us_text *answers) {
    for (int v = US_BEFORE; levels->forecast && v <= US_AFTER; v++) {
        us_text_print(digest, "%s: ", us_version_labels[v]);
        us_text_put_printable(digest, levels[v].entry->name);
        us_batch_print_forecast(digest, &levels[v]);
        us_text_put(digest,
                    v == US_AFTER ? "\n\nThe edit, and what it changes for the bots:\n" : "\n");
    }
    us_text_put(digest, us_text_string(answers));
    digest->failed |= answers->failed;
}

static bool write_results(us_batch *batch, us_comparison *c, us_error *error) {
    if (!us_comparison_measure(c, &batch->inputs.pool, error))
        return false;
    us_text report = {0}, digest = {0}, answers = {0};
    us_comparison_put_report(&report, batch, c);
    us_comparison_put_answers(&answers, c);
    put_digest(&digest, batch->levels, &answers);
    json_t *summary = us_json_with(us_batch_json(batch), "changes", changes_json(c));
    summary =
        us_json_with(summary, "edit", edit_json(&c->edit, batch->levels[US_AFTER].entry->level));
    summary = us_json_with(summary, "answers", us_lines_json(&answers));
    us_text_free(&answers);
    return us_batch_write(batch, &report, summary, &digest, error);
}

/* A batch would set one aside, and go on with the other. */
static bool both_can_start(const us_batch *batch, us_error *error) {
    const us_level_entry *levels = batch->inputs.dataset.levels;
    for (int v = US_BEFORE; v <= US_AFTER; v++)
        if (!us_level_entry_can_start(&levels[v], error))
            return US_FAIL_AT(error, "%s", levels[v].source);
    return true;
}

/* Checks name the new version's things by its own numbers, so they are listed before this. */
static bool match_versions(us_batch *batch, us_comparison *c, us_error *error) {
    const us_batch_level *levels = c->levels = batch->levels;
    if (!us_comparison_match(c, &batch->inputs.pool, error))
        return false;
    c->renumbered = us_edit_renumber(&c->edit, levels[US_BEFORE].entry->level,
                                     batch->inputs.level_files[US_AFTER].level);
    for (int i = 0; i < batch->check_count; i++)
        batch->checks[i].renumbered = c->renumbered;
    return true;
}

static void warn_of_other_settings(us_batch *batch) {
    const us_level_entry *levels = batch->inputs.dataset.levels;
    const us_level_file *files = batch->inputs.level_files;
    const us_fields *rules = us_explore()->rules;
    if (us_fields_hash(rules, &levels[US_BEFORE].rules) !=
        us_fields_hash(rules, &levels[US_AFTER].rules))
        us_batch_warn_of(batch, &batch->levels[US_AFTER],
                         "The two versions have different rules, so "
                         "changes may come from those and not from the edit.");
    else if (!files[US_BEFORE].beside.path != !files[US_AFTER].beside.path)
        us_batch_warn_of(batch, &batch->levels[US_AFTER],
                         "Only one of the two versions has a NAME.level.json, so changes may come "
                         "from that and not from the edit.");
}

static bool take_steps(us_batch *batch, us_error *error) {
    /* Read both, see what is required of the new one and what was edited, and choose the bots. */
    us_comparison c = {0};
    if (!us_batch_read(batch, error) || !both_can_start(batch, error) ||
        !us_check_like_units(batch->inputs.level_files[US_BEFORE].level,
                             batch->inputs.level_files[US_AFTER].level, error) ||
        !us_batch_open_levels(batch, error) || !us_batch_list_checks(batch, US_AFTER, error) ||
        !match_versions(batch, &c, error) || !us_batch_prepare(batch, error))
        return false;

    /* Play. The two get any further runs together, to stay in pairs. */
    us_batch_warn(batch);
    warn_of_other_settings(batch);
    if (!us_batch_play(batch, error) || !us_batch_settle_checks(batch, US_BEFORE, 2, error))
        return false;

    /* Write the report and the summary, and only then fail for a check. */
    return us_batch_answer(batch, error) && write_results(batch, &c, error) &&
           us_batch_passes(batch, error);
}

static bool run_compare(const void *given, us_error *error) {
    us_batch batch = {.options = *(const us_playtest_options *)given};
    batch.options.input.versions = true;
    bool ok = take_steps(&batch, error);
    us_batch_free(&batch);
    return ok;
}

#define US_OPTIONS us_playtest_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call), .kinds = US_REQUIRED},
    {US_SHARED(us_rules_option, input.rules)},
    {.shared = us_playing_options},
    {US_SHARED(us_seed_option, seed)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_json_option, call)},
    {US_SHARED(us_level_options, input.choices)},
    {0},
};

const us_command us_compare_command = {
    .name = "compare",
    .argument = "OLD NEW",
    .summary = "Show what an edit to a level changes",
    .details = "The same bots play both versions on the same seeds, and DIR gets report.html and\n"
               "summary.json. --require applies to NEW.",
    .options = option_table,
    .size = sizeof(us_playtest_options),
    .run = run_compare,
};

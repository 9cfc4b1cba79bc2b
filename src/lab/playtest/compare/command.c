/* understudy compare: what an edit to a level changes. */
#include "lab/command/command.h"
#include "lab/levels/options.h"
#include "lab/playtest/compare/comparison.h"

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

static json_t *edit_json(const us_edit *edit) {
    if (!edit->overlay.alike)
        return json_null();
    return json_pack("{si si si si si}", "cells", edit->edited_count, "sealed", edit->sealed.cells,
                     "opened", edit->opened.cells, "walled", edit->walled.cells, "stranded",
                     edit->stranded.cells);
}

static bool write_comparison(us_batch *batch, us_text *report, json_t **summary, us_text *digest,
                             us_error *error) {
    us_version versions[2];
    for (int v = 0; v < 2; v++)
        versions[v] = (us_version){batch->levels[v].test.tally, &batch->levels[v].test.counts,
                                   v && batch->edit.overlay.alike ? batch->edit.overlay.scale : 1};
    us_comparison c = {.batch = batch};
    c.changes =
        us_changes_between(versions, batch->edit.partners, &c.count, &batch->inputs.pool, error);
    if (!c.changes)
        return false;
    us_comparison_put_report(report, &c);
    us_comparison_put_answers(digest, &c);
    *summary = us_json_with(us_batch_json(batch), "changes", changes_json(&c));
    *summary = us_json_with(*summary, "edit", edit_json(&batch->edit));
    *summary = us_json_with(*summary, "answers", us_lines_json(digest));
    return true;
}

static bool run_compare(const void *given, us_error *error) {
    const us_playtest_options *options = given;
    us_playtest_options of_versions = *options;
    of_versions.input.versions = true;
    return us_batch_run(&of_versions, write_comparison, error);
}

#define US_OPTIONS us_playtest_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call), .kinds = US_REQUIRED},
    {US_SHARED(us_rules_option, input.rules)},
    {.shared = us_playing_options},
    {US_SHARED(us_seed_option, styles.seed)},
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

/* understudy compare: what an edit to a level changes. */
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

static bool write_comparison(us_playtest *playtest, us_text *report, json_t **summary,
                             us_text *digest, us_error *error) {
    us_version versions[2];
    for (int v = 0; v < 2; v++)
        versions[v] =
            (us_version){playtest->levels[v].bots->tally, &playtest->levels[v].census,
                         v && playtest->edit.overlay.alike ? playtest->edit.overlay.scale : 1};
    us_comparison c = {.playtest = playtest};
    c.changes = us_changes_between(versions, playtest->edit.partners, &c.count,
                                   &playtest->inputs.pool, error);
    if (!c.changes)
        return false;
    us_comparison_put_report(report, &c);
    us_comparison_put_answers(digest, &c);
    *summary = us_json_with(us_playtest_json(playtest), "changes", changes_json(&c));
    *summary = us_json_with(*summary, "edit", edit_json(&playtest->edit));
    *summary = us_json_with(*summary, "answers", us_lines_json(digest));
    return true;
}

bool us_compare_job(const us_request *request, us_error *error) {
    us_request of_versions = *request;
    of_versions.versions = true;
    return us_playtest_take_steps(&of_versions, write_comparison, error);
}

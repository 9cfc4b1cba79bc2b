#include "lab/statistics/groups/report.h"

#include "lab/page/page.h"
#include "lab/statistics/groups/section.h"
#include "lab/text/tables/csv.h"

/* Adds its row to the table, and gives the same as JSON. */
static json_t *put_contrast(us_text *out, const us_contrasts *all, const us_contrast *c) {
    static const char *const keys[] = {
        "n_a", "n_b",    "median_a",      "median_b", "u",        "u_variance",
        "p",   "p_holm", "p_uncorrected", "cles",     "cles_low", "cles_high"};
    const us_rank_test *t = &c->test;
    const double figures[US_COUNT(keys)] = {c->groups[0].count,
                                            c->groups[1].count,
                                            c->groups[0].quartiles[1],
                                            c->groups[1].quartiles[1],
                                            t->u,
                                            t->variance,
                                            t->p,
                                            c->adjusted_p,
                                            t->plain_p,
                                            t->effect,
                                            t->interval.low,
                                            t->interval.high};
    const char *const texts[] = {c->measure, all->names[0], all->names[1], us_rank_method(t)};
    for (int i = 0; c == all->of && i < US_COUNT(keys); i++)
        us_text_print(out, "%s,%s%s", i == 0 ? "measure,group_a,group_b,method" : "", keys[i],
                      i + 1 == US_COUNT(keys) ? "\n" : "");
    json_t *json = json_pack("{ss ss ss ss}", "measure", texts[0], "group_a", texts[1], "group_b",
                             texts[2], "method", texts[3]);
    for (int i = 0; i < US_COUNT(texts); i++) {
        us_text_put(out, i ? "," : "");
        us_csv_put_name(out, texts[i]);
    }
    for (int i = 0; i < US_COUNT(keys); i++) {
        us_put_figure_cell(out, figures[i]);
        json = us_json_with(json, keys[i],
                            i < 2 ? us_json_number(figures[i]) : us_json_figure(figures[i]));
    }
    us_text_put(out, "\n");
    return json;
}

void us_stats_report(us_results *results, const us_contrasts *contrasts) {
    json_t *list = json_array();
    us_text sentence = {0};
    for (int i = 0; i < contrasts->count; i++) {
        us_text_clear(&sentence);
        us_put_contrast(&sentence, contrasts, i);
        us_results_answer(results, "%s", us_text_string(&sentence));
        list = us_json_push(
            list, put_contrast(&results->files[US_TABLE_FILE], contrasts, &contrasts->of[i]));
    }
    us_text_clear(&sentence);
    us_text_print(&sentence, "\u201c%s\u201d against \u201c%s\u201d", contrasts->names[0],
                  contrasts->names[1]);
    us_text *out = us_results_begin_report(results, "Statistics", "Do the groups differ?",
                                           us_text_string(&sentence), NULL);
    us_text_free(&sentence);
    us_markup(out, "<section>");
    us_contrasts_figures(out, contrasts);
    us_page_section_end(out);
    us_page_end(out);
    us_results_summarise(results, json_pack("{ss? so}", "by", contrasts->by, "tests", list));
    if (*contrasts->left_out.message)
        us_warn(&results->call->work, "columns that mix numbers and words are not tested: %s",
                contrasts->left_out.message);
}

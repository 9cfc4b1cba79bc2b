#include "lab/styles/surveys/report.h"

#include "lab/command/results.h"
#include "lab/page/page.h"
#include "lab/page/plots/box_plot.h"
#include "lab/page/words.h"
#include "lab/styles/report/sections.h"
#include "lab/text/tables/csv.h"

/* Each takes 36 plots. */
enum { MOST_PLOTTED = 20 };

/* From the far end of the palette, so that they are not taken for the styles'. */
static const char *answer_colour(int answer) {
    return us_group_colour(19 - answer);
}

static int runs_of(const us_answer *answer) {
    return answer->measures[US_TIME].count;
}

static void put_styles(us_text *out, const us_question *q, const us_style_findings *findings) {
    int styles = findings->dataset->styles->count;
    us_page_table(out, "", "Answer|Players|Runs");
    for (int style = 0; style < styles; style++)
        us_markup(out, "<th>%s</th>", findings->descriptions[style].name);
    us_page_headings(out, "<Their styles");
    us_page_rows(out);
    for (const us_answer *a = q->answers; a < q->answers + q->answer_count; a++) {
        us_markup(out, "<tr><th class=\"wrapped\">%s</th><td>%d</td><td>%d</td>", a->text,
                  a->players, runs_of(a));
        for (int style = 0; style < styles; style++)
            us_markup(out, "<td>%d</td>", a->runs_in[style]);
        us_markup(out, "<td>");
        us_style_mix(out, findings, a->runs_in);
        us_markup(out, "</td></tr>");
    }
    us_page_table_end(out);
}

static void put_measures(us_text *out, const us_measure_list *list, const us_question *q,
                         bool trimmed) {
    us_markup(out, "<div class=\"plots %s\">", trimmed ? "second" : "first");
    for (int plot = 0; plot < 2 * list->count; plot++) {
        int m = plot % list->count;
        us_box_column columns[US_MOST_ANSWERS];
        for (int i = 0; i < q->answer_count; i++) {
            const us_distribution *all = &q->answers[i].measures[m];
            columns[i] = (us_box_column){q->answers[i].text, answer_colour(i),
                                         trimmed ? us_without_outliers(all) : *all};
        }
        (plot < list->count ? us_box_plot : us_normal_plot)(
            out, &(us_boxes){list->labels[m], "Answer", columns, q->answer_count, false});
    }
    us_markup(out, "</div>");
}

static void put_plots(us_text *out, const us_measure_list *list, const us_question *q, int id,
                      bool open) {
    us_markup(out,
              "<details%s><summary>Each measure by answer</summary><div class=\"views\"><p "
              "class=\"legend\">",
              open ? " open" : "");
    for (int i = 0; i < q->answer_count; i++)
        us_plot_key(out, answer_colour(i), q->answers[i].text);
    us_markup(out, "</p>");
    us_page_switch(out, "outliers", id, "With outliers", "Without");
    put_measures(out, list, q, false);
    put_measures(out, list, q, true);
    us_markup(out, "</div></details>\n");
}

void us_surveys_section(us_text *out, const us_surveys *surveys,
                        const us_style_findings *findings) {
    us_page_section(out, "What players said");
    us_page_note(out, "Each run counts under its player&#39;s answers. A box holds the middle half "
                      "of the runs, and an outlier lies over one and a half boxes beyond it. The "
                      "normal curves have the same means and deviations.");
    for (int i = 0, plotted = 0; i < surveys->count; i++) {
        const us_question *q = &surveys->questions[i];
        us_markup(out, "<h3>%s</h3>", q->text);
        if (q->answer_count == 0) {
            us_page_note(
                out,
                "Left out: it has over %d different answers, or none from a player with a run.",
                US_MOST_ANSWERS);
            continue;
        }
        put_styles(out, q, findings);
        if (plotted++ < MOST_PLOTTED)
            put_plots(out, surveys->list, q, i, plotted == 1);
        else
            us_page_note(out, "Only the first %d questions are plotted; surveys.csv has all.",
                         MOST_PLOTTED);
    }
    us_page_section_end(out);
}

static void put_row(us_text *out, const us_measure_list *list, const us_question *q,
                    const us_answer *answer, int measure, bool trimmed) {
    us_distribution d =
        trimmed ? us_without_outliers(&answer->measures[measure]) : answer->measures[measure];
    us_csv_put_name(out, q->text);
    us_text_put(out, ",");
    us_csv_put_name(out, answer->text);
    us_text_put(out, ",");
    us_csv_put_name(out, list->names[measure]);
    us_text_print(out, ",%s,%d", trimmed ? "without" : "with", d.count);
    const double cells[] = {d.mean,
                            d.count > 1 ? d.deviation : NAN,
                            d.count ? d.sorted[0] : NAN,
                            d.quartiles[0],
                            d.quartiles[1],
                            d.quartiles[2],
                            d.count ? d.sorted[d.count - 1] : NAN};
    for (int i = 0; i < US_COUNT(cells); i++)
        us_put_figure_cell(out, d.count ? cells[i] : NAN);
    us_text_put(out, "\n");
}

void us_surveys_table(us_text *out, const us_surveys *surveys) {
    us_text_put(out,
                "question,answer,measure,outliers,runs,mean,deviation,least,q1,median,q3,most\n");
    for (int q = 0; q < surveys->count; q++)
        for (int i = 0; i < surveys->questions[q].answer_count; i++)
            for (int row = 0; row < 2 * surveys->list->count; row++)
                put_row(out, surveys->list, &surveys->questions[q],
                        &surveys->questions[q].answers[i], row / 2, row % 2);
}

json_t *us_surveys_json(const us_surveys *surveys, int styles) {
    json_t *questions = json_array();
    for (const us_question *q = surveys->questions; q < surveys->questions + surveys->count; q++) {
        json_t *answers = json_array();
        for (const us_answer *a = q->answers; a < q->answers + q->answer_count; a++) {
            json_t *counts = json_array();
            for (int style = 0; style < styles; style++)
                counts = us_json_push(counts, json_integer(a->runs_in[style]));
            answers = us_json_push(answers, json_pack("{ss si si so}", "answer", a->text, "players",
                                                      a->players, "runs", runs_of(a),
                                                      "runs_in_style", counts));
        }
        questions =
            us_json_push(questions, json_pack("{ss so}", "question", q->text, "answers", answers));
    }
    return json_pack("{si si so}", "runs_without_answers", surveys->silent, "players_without_runs",
                     surveys->strangers, "questions", questions);
}

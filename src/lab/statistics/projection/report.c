#include "lab/statistics/projection/report.h"

#include "lab/page/page.h"
#include "lab/statistics/projection/plots.h"
#include "lab/statistics/table.h"
#include "lab/text/tables/csv.h"

/* With a PCA, a row has all its components. */
static json_t *put_places(us_text *out, const us_projection *p) {
    const us_pca *pca = p->by_tsne ? NULL : &p->pca;
    json_t *list = json_array();
    int axes = pca ? pca->columns : p->axes;
    us_text_put(out, "row,fitted");
    for (int axis = 0; axis < axes; axis++)
        us_text_print(out, ",%s%d", pca ? "pc" : "tsne", axis + 1);
    for (int t = 0; t < 2; t++)
        for (int row = 0; row < p->tables[t].rows; row++) {
            us_text_put(out, "\n");
            us_csv_put_name(out, p->tables[t].names[row]);
            us_text_print(out, ",%d", t == 0);
            for (int axis = 0; axis < axes; axis++)
                us_put_figure_cell(
                    out, pca ? us_pca_project(pca, p->tables[t].numbers + (size_t)row * axes, axis)
                             : us_embedding_along(&p->places[t], row, axis));
            json_t *point = json_pack("{ss sb}", "row", p->tables[t].names[row], "fitted", t == 0);
            for (int axis = 0; axis < p->axes; axis++)
                point = us_json_with(point, us_phrase("%s%d", pca ? "pc" : "tsne", axis + 1).text,
                                     us_json_figure(us_embedding_along(&p->places[t], row, axis)));
            list = us_json_push(list, point);
        }
    us_text_put(out, "\n");
    return list;
}

static us_text *begin_report(us_results *results, const us_projection *p) {
    us_text *out = us_results_begin_report(
        results, "Projection", p->axes == 2 ? "The rows on a plane" : "The rows on three axes",
        us_table_words(&p->tables[0]).text, NULL);
    us_markup(out, "<section><div class=\"plots two\">");
    return out;
}

static void report_pca(us_results *results, const us_projection *p) {
    const us_number_table *table = &p->tables[0];
    const us_pca *pca = &p->pca;
    int heaviest = 0, others = p->tables[1].rows;
    for (int i = 1; i < pca->columns; i++)
        heaviest = pca->axes[i] > pca->axes[heaviest] ? i : heaviest;
    if (pca->shares[0] > 0)
        us_results_answer(
            results,
            "The first %s components hold %s of the variance. \"%.80s\" weighs most in the first.",
            p->axes == 2 ? "two" : "three", us_percent(us_pca_share(pca, p->axes)).text,
            table->headings[heaviest]);
    else
        us_results_answer(results, "The rows are all the same, so they have no components.");
    us_answer_of_columns(results, table);
    if (others > 0)
        us_results_answer(results, "The other table's %s had no part in the fit.",
                          us_counted(others, "row").text);
    us_results_summarise(results,
                         json_pack("{so so}", "pca", us_pca_json(pca, table->headings), "points",
                                   put_places(&results->files[US_TABLE_FILE], p)));
    us_text *out = begin_report(results, p);
    for (int side = 0; side < us_side_count(p->places); side++) {
        const us_series series[] = {{others ? "Beside them" : NULL, US_BOTS_COLOUR, US_MARK_RING,
                                     p->places[1].sides[side], others, NULL, 0},
                                    {others ? "Fitted to" : NULL, US_PEOPLE_COLOUR, US_MARK_DOT,
                                     p->places[0].sides[side], table->rows, NULL, 0}};
        us_pca_plot(out, "Principal components", pca, side, series, 2);
    }
    us_pca_table(out, pca, table->headings);
}

static void report_tsne(us_results *results, const us_projection *p) {
    const us_number_table *table = &p->tables[0];
    const us_tsne *tsne = &p->tsne;
    us_results_answer(results,
                      "t-SNE laid out %s with a KL divergence of %.3f, at a perplexity of %.4g%s.",
                      us_counted(table->rows, "row").text, tsne->divergence, tsne->perplexity,
                      tsne->perplexity < p->asked_perplexity ? ", the most that so few allow" : "");
    us_answer_of_columns(results, table);
    us_results_summarise(results, json_pack("{so so}", "tsne", us_tsne_json(tsne), "points",
                                            put_places(&results->files[US_TABLE_FILE], p)));
    us_text *out = begin_report(results, p);
    for (int side = 0; side < us_side_count(p->places); side++)
        us_tsne_plot(out, side,
                     &(us_series){NULL, US_PEOPLE_COLOUR, US_MARK_DOT, p->places[0].sides[side],
                                  table->rows, NULL, 0},
                     1);
    us_tsne_note(out, tsne);
}

void us_projection_report(us_results *results, const us_projection *p) {
    (p->by_tsne ? report_tsne : report_pca)(results, p);
    us_text *out = &results->files[US_REPORT_FILE];
    us_markup(out, "</div>");
    us_page_section_end(out);
    us_page_end(out);
}

/* understudy project: a table's rows on a plane. */
#include "lab/command/command.h"
#include "lab/page/page.h"
#include "lab/statistics/projection/plots.h"
#include "lab/statistics/table.h"
#include "lab/text/tables/csv.h"

typedef struct project_options {
    us_call call;
    us_table_settings table;
    enum { PCA, TSNE } method;
    float perplexity;
    uint64_t seed;
} project_options;

/* The first is fitted to, and the second lies beside it. */
typedef struct projection {
    const project_options *options;
    us_number_table tables[2];
    const us_point *points[2];
    us_results results;
} projection;

/* With a PCA, a row has all its components. */
static json_t *put_places(projection *p, const us_pca *pca) {
    us_text *out = &p->results.files[US_TABLE_FILE];
    json_t *list = json_array();
    int axes = pca ? pca->columns : 2;
    us_text_put(out, "row,fitted");
    for (int axis = 0; axis < axes; axis++)
        us_text_print(out, ",%s%d", pca ? "pc" : "tsne", axis + 1);
    for (int t = 0; t < 2; t++)
        for (int row = 0; row < p->tables[t].rows; row++) {
            us_point point = p->points[t][row];
            us_text_put(out, "\n");
            us_csv_put_name(out, p->tables[t].names[row]);
            us_text_print(out, ",%d", t == 0);
            for (int axis = 0; axis < axes; axis++)
                us_put_figure_cell(
                    out, pca ? us_pca_project(pca, p->tables[t].numbers + (size_t)row * axes, axis)
                         : axis ? point.y
                                : point.x);
            list = us_json_push(list,
                                json_pack("{ss sb so so}", "row", p->tables[t].names[row], "fitted",
                                          t == 0, pca ? "pc1" : "tsne1", us_json_figure(point.x),
                                          pca ? "pc2" : "tsne2", us_json_figure(point.y)));
        }
    us_text_put(out, "\n");
    return list;
}

static us_text *begin_report(projection *p) {
    us_text *out = us_results_begin_report(&p->results, "Projection", "The rows on a plane",
                                           us_table_words(&p->tables[0]).text, NULL);
    us_markup(out, "<section><div class=\"pair\">");
    return out;
}

static bool by_pca(projection *p, us_error *error) {
    us_number_table *table = &p->tables[0];
    us_cloud cloud = us_number_table_cloud(table);
    us_pca pca;
    if (!cloud.rows)
        return US_FAIL(error, "%s: holds distances, and PCA needs columns; give --method tsne",
                       p->options->call.arguments.items[0]);
    if (!us_pca_fit(&pca, &cloud, &table->pool, error))
        return false;
    for (int t = 0; t < 2; t++)
        if (!(p->points[t] =
                  us_pca_plane(&pca, p->tables[t].numbers, p->tables[t].rows, &table->pool, error)))
            return false;
    int heaviest = 0, others = p->tables[1].rows;
    for (int i = 1; i < pca.columns; i++)
        heaviest = pca.axes[i] > pca.axes[heaviest] ? i : heaviest;
    if (pca.shares[0] > 0)
        us_results_answer(
            &p->results,
            "The first two components hold %s of the variance. \"%.80s\" weighs most in the first.",
            us_percent(us_pca_plane_share(&pca)).text, table->headings[heaviest]);
    else
        us_results_answer(&p->results, "The rows are all the same, so they have no components.");
    us_answer_of_columns(&p->results, table);
    if (others > 0)
        us_results_answer(&p->results, "The other table's %s had no part in the fit.",
                          us_counted(others, "row").text);
    us_results_summarise(&p->results,
                         json_pack("{so so}", "pca", us_pca_json(&pca, table->headings), "points",
                                   put_places(p, &pca)));
    const us_series series[] = {{others ? "Beside them" : NULL, US_BOTS_COLOUR, US_MARK_RING,
                                 p->points[1], others, NULL, 0},
                                {others ? "Fitted to" : NULL, US_PEOPLE_COLOUR, US_MARK_DOT,
                                 p->points[0], table->rows, NULL, 0}};
    us_text *out = begin_report(p);
    us_pca_plot(out, "Principal components", &pca, series, 2);
    us_pca_table(out, &pca, table->headings);
    return true;
}

static bool by_tsne(projection *p, us_error *error) {
    const project_options *options = p->options;
    us_number_table *table = &p->tables[0];
    us_cloud cloud = us_number_table_cloud(table);
    us_tsne tsne;
    if (!us_tsne_of(&tsne, &cloud, options->perplexity, options->seed, &options->call.work,
                    &table->pool, error))
        return false;
    p->points[0] = tsne.points;
    us_results_answer(&p->results,
                      "t-SNE laid out %s with a KL divergence of %.3f, at a perplexity of %.4g%s.",
                      us_counted(table->rows, "row").text, tsne.divergence, tsne.perplexity,
                      tsne.perplexity < options->perplexity ? ", the most that so few allow" : "");
    us_answer_of_columns(&p->results, table);
    us_results_summarise(&p->results, json_pack("{so so}", "tsne", us_tsne_json(&tsne), "points",
                                                put_places(p, NULL)));
    us_text *out = begin_report(p);
    us_tsne_plot(
        out, &(us_series){NULL, US_PEOPLE_COLOUR, US_MARK_DOT, tsne.points, table->rows, NULL, 0},
        1);
    us_tsne_note(out, &tsne);
    return true;
}

static bool run_project(const void *given, us_error *error) {
    const project_options *options = given;
    projection p = {.options = options};
    const char *inputs[] = {options->call.arguments.items[0], options->table.beside};
    bool ok = us_tables_load(&options->call, &options->table, &p.tables[0], &p.tables[1], error) &&
              us_results_open(&p.results, &options->call, (const char *const[]){"projection.csv"},
                              1, (us_paths){inputs, 1 + (inputs[1] != NULL)}, error) &&
              (options->method == PCA ? by_pca(&p, error) : by_tsne(&p, error));
    us_markup(&p.results.files[US_REPORT_FILE], "</div></section>\n");
    us_page_end(&p.results.files[US_REPORT_FILE]);
    ok = ok && us_results_deliver(&p.results, error);
    us_results_close(&p.results);
    us_number_table_free(&p.tables[0]);
    us_number_table_free(&p.tables[1]);
    return ok;
}

static const char *const method_names[] = {"pca", "tsne", NULL};

static void fill_defaults(void *options) {
    ((project_options *)options)->perplexity = US_USUAL_PERPLEXITY;
}

static bool check_options(const void *given, us_error *error) {
    const project_options *options = given;
    const us_call *call = &options->call;
    return us_option_needs(call, "perplexity", options->method == TSNE, "--method tsne", error) &&
           us_option_needs(call, "beside", options->method == PCA,
                           "--method pca, as t-SNE cannot place other rows", error);
}

#define US_OPTIONS project_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call)},
    {"beside", "TABLE", "Other rows, such as bots', to project and not fit to",
     US_TAKE(us_take_text, table.beside), .kinds = US_INPUT},
    {US_SHARED(us_table_options, table)},
    {"method", "NAME", "pca or tsne (pca)", US_TAKE(us_take_word, method), .words = method_names},
    {"perplexity", "N", "For tsne: about how many neighbours each row keeps near (30)",
     US_TAKE(us_take_float, perplexity), .least = 1, .most = 1000},
    {US_SHARED(us_seed_option, seed)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {0},
};

const us_command us_project_command = {
    .name = "project",
    .argument = "TABLE",
    .summary = "Lay the rows of a table on a plane, by PCA or t-SNE",
    .details = "TABLE is as for \"cluster\". Prints each row's place. With -o, DIR gets that as\n"
               "projection.csv, with report.html and summary.json.",
    .options = option_table,
    .size = sizeof(project_options),
    .fill_defaults = fill_defaults,
    .check = check_options,
    .run = run_project,
};

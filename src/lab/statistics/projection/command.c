/* understudy project: a table's rows on a plane. */
#include "lab/command/command.h"
#include "lab/statistics/projection/options.h"
#include "lab/statistics/projection/report.h"
#include "lab/statistics/table.h"

typedef struct project_options {
    us_call call;
    us_table_settings table;
    enum { PCA, TSNE } method;
    int axes;
    float perplexity;
    uint64_t seed;
} project_options;

static bool run_project(const void *given, us_error *error) {
    const project_options *options = given;
    const us_call *call = &options->call;
    us_projection p = {.axes = options->axes};
    us_results results = {0};
    const char *inputs[] = {call->arguments.items[0], options->table.beside};
    bool ok = us_tables_load(call, &options->table, &p.tables[0], &p.tables[1], error) &&
              us_results_open(&results, call, (const char *const[]){"projection.csv"}, 1,
                              (us_paths){inputs, 1 + (inputs[1] != NULL)}, error) &&
              (options->method == PCA ? us_project_by_pca(&p, inputs[0], error)
                                      : us_project_by_tsne(&p, options->perplexity, options->seed,
                                                           &call->work, error));
    if (ok)
        us_projection_report(&results, &p);
    ok = ok && us_results_deliver(&results, error);
    us_results_close(&results);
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
    {US_SHARED(us_axes_option, axes)},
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

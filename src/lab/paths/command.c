/* understudy distance: how far apart every two runs are. */
#include "lab/command/command.h"
#include "lab/command/results.h"
#include "lab/dataset/inputs.h"
#include "lab/dataset/labels.h"
#include "lab/dataset/options.h"
#include "lab/page/page.h"
#include "lab/page/plots/shade_plot.h"
#include "lab/page/words.h"
#include "lab/paths/geometry/trace.h"
#include "lab/paths/options.h"
#include "lab/statistics/clusters/plots.h"
#include "lab/text/tables/csv.h"

#include <string.h>

typedef struct distance_options {
    us_call call;
    us_input_settings input;
    us_style_settings styles;
} distance_options;

enum { MOST_DRAWN = 2000, MOST_SHADED = 200 };

typedef struct matrix {
    const distance_options *options;
    us_inputs inputs;
    us_results results;
    const char **names;
    us_cloud cloud;
} matrix;

/* Places on different levels have nothing to do with each other. */
static bool check_one_level(const us_run_list *list, us_error *error) {
    for (size_t i = 1; i < list->count; i++)
        if (strcmp(list->runs[i].level, list->runs[0].level) != 0)
            return US_FAIL(error,
                           "%s: runs on \"%s\" and \"%s\" have no distance; choose one level with "
                           "--level NAME or, if the two have one layout, give --columns level=",
                           list->runs[i].source, list->runs[0].level, list->runs[i].level);
    return true;
}

static bool measure(matrix *m, us_error *error) {
    const distance_options *options = m->options;
    us_inputs *inputs = &m->inputs;
    const us_run *runs = inputs->recordings.runs;
    int count = m->cloud.count = (int)inputs->recordings.count;
    bool voronoi = options->styles.paths == US_PATHS_VORONOI;
    us_trace *traces = US_NEW(&inputs->pool, us_trace, count, error);
    if (!traces || !us_pairs_fit(count, error) ||
        (voronoi &&
         !us_dataset_prepare(&inputs->dataset, &options->call.work, &inputs->pool, error)))
        return false;
    for (int i = 0; i < count; i++) {
        const us_skeleton *skeleton =
            voronoi ? inputs->dataset.levels[us_inputs_level_of(inputs, runs[i].level)].skeleton
                    : NULL;
        if (!us_trace_of(&runs[i], options->styles.sampling, skeleton, &traces[i], &inputs->pool,
                         error))
            return false;
    }
    return (m->names = us_run_labels(runs, count, &inputs->pool, error)) &&
           (m->cloud.pairs = us_pair_distances(traces, count, options->styles.metric,
                                               &options->call.work, &inputs->pool, error));
}

static void put_head(us_text *out, const matrix *m, bool json) {
    if (json) {
        us_text_print(out, "{\"format_version\": 1, \"metric\": \"%s\", \"runs\":\n",
                      us_metric_names[m->options->styles.metric.kind]);
        us_json_write(out, us_json_strings(m->names, m->cloud.count), false);
        us_text_put(out, ", \"distances\": [\n");
        return;
    }
    us_text_put(out, "run");
    for (int i = 0; i < m->cloud.count; i++) {
        us_text_put(out, ",");
        us_csv_put_name(out, m->names[i]);
    }
    us_text_put(out, "\n");
}

/* A row at a time, as the text is several times the size of the distances. `file` may be NULL, for
 * standard output. */
static bool write_matrix(const matrix *m, us_output *file, bool json, us_error *error) {
    us_text text = {0};
    put_head(&text, m, json);
    bool ok = true;
    for (int a = 0; ok && a < m->cloud.count; a++) {
        if (!json)
            us_csv_put_name(&text, m->names[a]);
        for (int b = 0; b < m->cloud.count; b++) {
            us_text_put(&text, json && b == 0 ? "[" : ",");
            us_text_figure(&text, us_cloud_distance(&m->cloud, a, b), 7);
        }
        us_text_put(&text, !json ? "\n" : a + 1 < m->cloud.count ? "],\n" : "]]}\n");
        ok = us_work_may_go_on(&m->options->call.work, error) &&
             (file ? us_output_write(file, US_TABLE_FILE, &text, error)
                   : us_print(m->options->call.results, &text, error));
        us_text_clear(&text);
    }
    us_text_free(&text);
    return ok;
}

static void answer(matrix *m) {
    const us_cloud *cloud = &m->cloud;
    int nearest[2] = {1, 0}, centre = 0, edge = 0;
    double least = INFINITY, most = 0, total = 0;
    for (int a = 0; a < cloud->count; a++) {
        double mean = 0;
        for (int b = 0; b < cloud->count; b++) {
            double distance = us_cloud_distance(cloud, a, b);
            mean += distance / (cloud->count - 1);
            if (b < a && distance < us_cloud_distance(cloud, nearest[0], nearest[1])) {
                nearest[0] = a;
                nearest[1] = b;
            }
        }
        centre = mean < least ? a : centre;
        edge = mean > most ? a : edge;
        least = fmin(least, mean);
        most = fmax(most, mean);
        total += mean / cloud->count;
    }
    us_results_answer(&m->results, "By %s, two of the %s lie %.5g apart on average.",
                      us_metric_names[m->options->styles.metric.kind],
                      us_counted(cloud->count, "run").text, total);
    us_results_answer(&m->results, "The nearest two are \"%.80s\" and \"%.80s\", at %.5g.",
                      m->names[nearest[1]], m->names[nearest[0]],
                      us_cloud_distance(cloud, nearest[0], nearest[1]));
    us_results_answer(
        &m->results,
        "The most typical is \"%.80s\", and the least \"%.80s\": %.5g and %.5g from the others.",
        m->names[centre], m->names[edge], least, most);
}

/* In the order of the tree's leaves, so that like runs make light blocks. */
static bool put_shades(us_text *out, const us_cloud *cloud, const us_grouping *grouping,
                       us_pool *pool, us_error *error) {
    int side = US_MIN(cloud->count, MOST_SHADED), *order = US_NEW(pool, int, cloud->count, error);
    double *values = US_NEW(pool, double, (size_t)side *side, error), most = 0, least = INFINITY;
    if (!order || !values || !us_leaf_order(grouping->merges, cloud->count, order, error))
        return false;
    for (int i = 0; i < side * side; i++) {
        int a = order[i % side * cloud->count / side],
            b = order[(side - 1 - i / side) * cloud->count / side];
        values[i] = a == b ? NAN : us_cloud_distance(cloud, a, b);
        least = fmin(least, values[i]);
        most = fmax(most, values[i]);
    }
    us_markup(out, "<figure class=\"matrix\">");
    us_shade_plot(out, &(us_shades){"Runs, in the order of the tree", "The same runs, from the top",
                                    side, side, values, NULL, NULL, least, most, 500});
    us_shade_scale(out, "Distance", least, most);
    us_markup(out, "<figcaption>A light block is a group of like runs.%s</figcaption></figure>",
              side < cloud->count ? " Runs are picked evenly to fit." : "");
    return true;
}

static bool put_plots(us_text *out, matrix *m, us_error *error) {
    us_pool *pool = &m->inputs.pool;
    us_cloud drawn = m->cloud;
    drawn.count = US_MIN(drawn.count, MOST_DRAWN);
    drawn.picks = us_draw_sample(m->cloud.count, drawn.count, 1, pool, error);
    const char **names = US_NEW(pool, const char *, drawn.count, error);
    const us_grouping *grouping =
        drawn.picks && names
            ? us_group(&drawn, NULL, (us_grouping_settings){0}, &m->options->call.work, pool, error)
            : NULL;
    if (!grouping)
        return false;
    for (int i = 0; i < drawn.count; i++)
        names[i] = m->names[drawn.picks[i]];
    us_markup(out,
              "<section><h2>Which runs are alike</h2><p class=\"note\">Joined by average "
              "linkage%s. <code>understudy cluster</code> takes distances.csv further.</p>",
              drawn.count < m->cloud.count ? ", for a sample of the runs" : "");
    us_dendrogram(out, grouping, names, "runs");
    bool ok = put_shades(out, &drawn, grouping, pool, error);
    us_markup(out, "</section>\n");
    return ok;
}

static bool write_folder(matrix *m, us_error *error) {
    us_results *results = &m->results;
    const char *metric = us_metric_names[m->options->styles.metric.kind];
    if (m->cloud.count > 1)
        answer(m);
    else
        us_results_answer(results, "There is only one run, and so no distance.");
    us_text *report = us_results_begin_report(results, "Distances", "How far apart the runs are",
                                              us_counted(m->cloud.count, "run").text, NULL);
    if (m->cloud.count > 1 && !put_plots(report, m, error))
        return false;
    us_page_end(report);
    us_results_summarise(results, json_pack("{ss si}", "metric", metric, "runs", m->cloud.count));
    return us_output_write(&results->output, US_REPORT_FILE, report, error) &&
           us_output_write(&results->output, US_SUMMARY_FILE, &results->files[US_SUMMARY_FILE],
                           error) &&
           write_matrix(m, &results->output, false, error) &&
           us_output_commit(&results->output, error);
}

static bool run_distance(const void *given, us_error *error) {
    const distance_options *options = given;
    matrix m = {.options = options};
    bool ok = us_inputs_load(&m.inputs, &options->input, (us_paths){0}, options->call.arguments,
                             true, &options->call.work, error) &&
              us_inputs_check_whole(&m.inputs, error) &&
              check_one_level(&m.inputs.recordings, error) &&
              us_results_open(&m.results, &options->call, (const char *const[]){"distances.csv"}, 1,
                              m.inputs.files, error) &&
              measure(&m, error) && (!options->call.output || write_folder(&m, error)) &&
              (options->call.output && options->call.format == US_AS_TEXT
                   ? us_results_print_answers(&m.results, error)
                   : write_matrix(&m, NULL, options->call.format == US_AS_JSON, error));
    us_results_close(&m.results);
    us_inputs_free(&m.inputs);
    return ok;
}

static void fill_defaults(void *given) {
    distance_options *options = given;
    options->styles.metric = us_usual_metric();
}

static bool check_options(const void *given, us_error *error) {
    const distance_options *options = given;
    return us_path_options_check(&options->call, &options->styles, options->input.levels, error);
}

#define US_OPTIONS distance_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call)},
    {US_SHARED(us_levels_option, input)},
    {US_SHARED(us_rules_option, input.rules)},
    {"metric", "NAME", "One of the above (dtw)", US_TAKE(us_take_metric, styles),
     .words = us_metric_names},
    {US_SHARED(us_metric_options, styles)},
    {US_SHARED(us_paths_option, styles)},
    {US_SHARED(us_sampling_options, styles.sampling)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {US_SHARED(us_reading_options, input)},
    {0},
};

const us_command us_distance_command = {
    .name = "distance",
    .argument = "RUNS...",
    .summary = "Measure how far apart every two runs are",
    .details =
        "Prints a square matrix, which \"cluster\" and \"project\" read. With -o, DIR gets it as\n"
        "distances.csv, and report.html. Unless told otherwise, paths are raw and as recorded.\n\n"
        "  dtw              Dynamic time warping: the sum of distances, not the root of summed "
        "squares\n"
        "  lcss             1 less the share of points in the longest common subsequence\n"
        "  lcss-lin         1000, or the longest run's length if that is more, less those points\n"
        "  lcss-inter, lcss-inter-lin    The same, once the shorter path is stretched to the "
        "longer\n"
        "  euclidean        The sum of distances, point by point; the shorter path waits at its "
        "end\n"
        "  euclidean-inter  The same, with the shorter path stretched\n"
        "  hausdorff        The furthest that a point of either path is from the other\n"
        "  frechet          The shortest leash on which both can be walked in order",
    .options = option_table,
    .size = sizeof(distance_options),
    .fill_defaults = fill_defaults,
    .check = check_options,
    .run = run_distance,
};

/* understudy styles: the styles of play in recorded runs. */
#include "lab/command/command.h"
#include "lab/dataset/load.h"
#include "lab/dataset/options.h"
#include "lab/paths/options.h"
#include "lab/statistics/clusters/options.h"
#include "lab/statistics/projection/options.h"
#include "lab/styles/options.h"
#include "lab/styles/own_measures.h"
#include "lab/styles/report/report.h"
#include "lab/styles/surveys/source.h"

#include <stdlib.h>

typedef struct styles_options {
    us_call call;
    us_input_settings input;
    us_style_settings styles;
    const char *surveys, *measures;
    int axes;
    us_paths beside;
} styles_options;

typedef struct styles_inputs {
    us_inputs runs;
    us_beside beside;
    us_survey_source surveys;
    const double *own_values;
} styles_inputs;

static bool load(const styles_options *options, styles_inputs *in, us_error *error) {
    const us_call *call = &options->call;
    us_inputs *runs = &in->runs;
    return us_inputs_load(runs, &options->input, (us_paths){0}, call->arguments, false, &call->work,
                          error) &&
           (!options->styles.by_metric ||
            us_inputs_check_one_level(runs, "--metric compares paths on one level", error)) &&
           us_inputs_add_file(runs, options->surveys, error) &&
           us_inputs_add_file(runs, options->measures, error) &&
           (options->styles.features.own_count == 0 ||
            (in->own_values =
                 us_own_measures_read(&options->styles.features, options->measures, &runs->dataset,
                                      &call->work, &runs->pool, error))) &&
           us_beside_load(&in->beside, runs, options->beside, error) &&
           us_survey_source_read(&in->surveys, options->surveys, call->arguments.items[0],
                                 &runs->dataset, &call->work, &runs->pool, error);
}

static bool analyse(styles_inputs *in, const styles_options *options, us_style_analysis *out,
                    us_error *error) {
    const us_work *work = &options->call.work;
    us_style_settings settings = options->styles;
    settings.own_values = in->own_values;
    const us_dataset *dataset = &in->runs.dataset;
    us_pool *pool = &in->runs.pool;
    us_metric_kind metric = settings.metric.kind;
    if (metric == US_METRIC_LCSS_LIN || metric == US_METRIC_LCSS_INTER_LIN)
        us_warn(work,
                "under %s a short run is far even from its own copy, so styles tell mostly of "
                "length; lcss has no such fault",
                us_metric_names[metric]);
    bool ok = us_inputs_analyse(&in->runs, settings, work, error) &&
              us_survey_source_sort(&in->surveys, dataset, &out->surveys, work, pool, error) &&
              (out->findings = us_style_findings_of(dataset, pool, error)) &&
              us_beside_measure(&in->beside, dataset, work, error) &&
              us_style_plane_of(&out->plane, out->findings, &in->beside, options->axes, work, pool,
                                error);
    out->bot_runs = in->runs.bot_runs;
    out->surveys_path = in->surveys.path;
    return ok;
}

static bool run_styles(const void *given, us_error *error) {
    const styles_options *options = given;
    const us_call *call = &options->call;
    styles_inputs in = {0};
    us_style_analysis analysis = {0};
    us_results results = {0};
    bool ok =
        load(options, &in, error) &&
        us_results_open(&results, call, us_styles_tables, US_STYLES_TABLES, in.runs.files, error) &&
        analyse(&in, options, &analysis, error) &&
        us_styles_report(&results, &analysis, &in.runs.pool, error) &&
        us_results_deliver(&results, error);
    us_results_close(&results);
    free(in.surveys.responses.of);
    us_inputs_free(&in.beside.inputs);
    us_inputs_free(&in.runs);
    return ok;
}

static void fill_defaults(void *given) {
    styles_options *options = given;
    options->styles.metric = us_usual_metric();
}

static bool check_options(const void *given, us_error *error) {
    const styles_options *options = given;
    const us_call *call = &options->call;
    bool own = options->styles.features.own_count > 0;
    return us_option_needs(call, "measures", own, "--features, with the columns to take", error) &&
           us_option_needs(call, "beside", !own, "--features of built-in measures alone", error) &&
           us_option_needs(call, "band", options->styles.by_metric, "--metric dtw", error) &&
           us_option_needs(call, "paths", options->styles.by_metric, "--metric", error) &&
           us_path_options_check(call, &options->styles, options->input.levels, error) &&
           us_grouping_options_check(call, &options->styles.grouping, error);
}

#define US_OPTIONS styles_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call), .kinds = US_REQUIRED},
    {US_SHARED(us_levels_option, input), .kinds = US_REQUIRED},
    {US_SHARED(us_rules_option, input.rules)},
    {"surveys", "FILE", "The players' answers: CSV with player,question,answer",
     US_TAKE(us_take_text, surveys)},
    {US_SHARED(us_beside_option, beside)},
    {"metric", "NAME", "Group by the paths, not the measures; see \"understudy help distance\"",
     US_TAKE(us_take_metric, styles), .words = us_metric_names},
    {US_SHARED(us_metric_options, styles)},
    {US_SHARED(us_paths_option, styles)},
    {US_SHARED(us_grouping_options, styles.grouping)},
    {US_SHARED(us_own_style_options, styles)},
    {"measures", "FILE", "A table with your own columns, a row for each run or player (the logs)",
     US_TAKE(us_take_text, measures)},
    {US_SHARED(us_axes_option, axes)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {US_SHARED(us_reading_options, input)},
    {0},
};

const us_command us_styles_command = {
    .name = "styles",
    .argument = "RUNS...",
    .summary = "Find the styles of play in recorded runs",
    .details =
        "DIR gets report.html, summary.json, styles.csv (a row a run), players.csv, "
        "features.csv and\n"
        "projection.csv. Unless told otherwise, runs are sampled at every cell walked, and "
        "paths are "
        "raw.\n"
        "The measures are repeat_gap, speed, time, distance, finished, backtracks, "
        "groups_covered,\n"
        "new_ground and points_covered (the set full), and climbed, height_range and mean_height\n"
        "(the set height). Zini's thesis also has the sets partial and custom_a.",
    .options = option_table,
    .size = sizeof(styles_options),
    .fill_defaults = fill_defaults,
    .check = check_options,
    .run = run_styles,
};

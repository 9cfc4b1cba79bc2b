/* understudy distance: how far apart every two runs are. */
#include "lab/command/command.h"
#include "lab/dataset/load.h"
#include "lab/dataset/options.h"
#include "lab/paths/options.h"
#include "lab/paths/report.h"

typedef struct distance_options {
    us_call call;
    us_input_settings input;
    us_style_settings styles;
} distance_options;

/* The table is too large to hold as text, so the results cannot deliver it. */
static bool write_folder(us_results *results, const us_run_matrix *matrix, us_error *error) {
    us_output *folder = &results->output;
    return us_output_write(folder, US_REPORT_FILE, &results->files[US_REPORT_FILE], error) &&
           us_output_write(folder, US_SUMMARY_FILE, &results->files[US_SUMMARY_FILE], error) &&
           us_run_matrix_write(matrix, folder, results->call, error) &&
           us_output_commit(folder, error);
}

static bool run_distance(const void *given, us_error *error) {
    const distance_options *options = given;
    const us_call *call = &options->call;
    us_inputs inputs = {0};
    us_results results = {0};
    us_run_matrix matrix = {0};
    bool ok = us_inputs_load(&inputs, &options->input, (us_paths){0}, call->arguments, true,
                             &call->work, error) &&
              us_inputs_check_whole(&inputs, error) &&
              us_run_matrix_check(&inputs.recordings, error) &&
              us_results_open(&results, call, (const char *const[]){"distances.csv"}, 1,
                              inputs.files, error) &&
              us_run_matrix_measure(&matrix, &inputs, &options->styles, &call->work, error) &&
              (!call->output || (us_distance_report(&results, &matrix, &inputs.pool, error) &&
                                 write_folder(&results, &matrix, error))) &&
              (call->output && call->format == US_AS_TEXT
                   ? us_results_print_answers(&results, error)
                   : us_run_matrix_write(&matrix, NULL, call, error));
    us_results_close(&results);
    us_inputs_free(&inputs);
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

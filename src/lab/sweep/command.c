/* understudy sweep: a search of a bot's settings on one level. */
#include "lab/command/command.h"
#include "lab/dataset/load.h"
#include "lab/dataset/options.h"
#include "lab/shards/merge.h"
#include "lab/shards/options.h"
#include "lab/statistics/clusters/options.h"
#include "lab/styles/options.h"
#include "lab/sweep/plan.h"
#include "lab/sweep/report/report.h"
#include "lab/sweep/report/tables.h"
#include "lab/sweep/shards.h"

typedef struct sweep_options {
    us_call call;
    us_input_settings input;
    us_style_settings styles;
    int style; /* From 1; 0 for all. */
    us_paths people;
    us_sweep_choices choices;
    us_shard shard;
} sweep_options;

static bool finish(us_sweep_analysis *s, us_inputs *inputs, us_results *results,
                   const us_work *work, us_error *error) {
    const us_call *call = results->call;
    s->people_include_bots = inputs->bot_runs > 0;
    if ((call->merge && !us_sweep_take_shards(&s->sweep, call->merge, inputs->read, work, error)) ||
        !us_sweep_run(&s->sweep, work, error) || !us_sweep_analyse(s, work, &inputs->pool, error))
        return false;
    us_sweep_report(results, s);
    return us_results_deliver(results, error);
}

static bool run_sweep(const void *given, us_error *error) {
    const sweep_options *options = given;
    const us_call *call = &options->call;
    us_work work = call->work; /* Gets no more threads than there is memory for. */
    us_inputs inputs = {0};
    us_results results = {.call = call};
    us_sweep_plan plan;
    us_sweep_analysis s = {.style = options->style};
    bool ok =
        us_inputs_load(&inputs, &options->input, call->arguments, options->people, false,
                       &call->work, error) &&
        us_inputs_check_playable(&inputs, error) &&
        us_sweep_plan_of(&options->choices, &inputs, &plan, &call->work, error) &&
        us_merger_protect(call->merge, &inputs.files, &inputs.pool, error) &&
        us_inputs_limit_threads(&inputs, &work, error) &&
        (options->shard.count || us_results_open(&results, call, us_sweep_tables,
                                                 US_COUNT(us_sweep_tables), inputs.files, error)) &&
        us_inputs_analyse(&inputs, options->styles, &call->work, error) &&
        us_sweep_take_aim(&plan, &inputs, options->people.count > 0, options->style, error) &&
        us_sweep_lay_out(&s.sweep, &plan, &inputs.pool, error) &&
        (options->shard.count
             ? us_sweep_play_shard(&s.sweep, call, options->shard, inputs.read, &work, error)
             : finish(&s, &inputs, &results, &work, error));
    us_sweep_analysis_free(&s);
    us_results_close(&results);
    us_inputs_free(&inputs);
    return ok;
}

static bool check_options(const void *given, us_error *error) {
    const sweep_options *options = given;
    const us_call *call = &options->call;
    bool grid = options->choices.method == US_SEARCH_GRID;
    return us_grouping_options_check(call, &options->styles.grouping, error) &&
           us_option_needs(call, "shard", grid,
                           "--search grid, as the other searches depend on earlier results",
                           error) &&
           us_option_needs(call, "evaluations", !grid, "--search anneal or explore", error) &&
           us_option_needs(call, "search", grid || options->people.count > 0,
                           "--people to come near, unless it is grid", error);
}

#define US_OPTIONS sweep_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call), .kinds = US_REQUIRED},
    {US_SHARED(us_people_option, people)},
    {US_SHARED(us_levels_option, input)},
    {US_SHARED(us_rules_option, input.rules)},
    {US_SHARED(us_cast_option, input)},
    {"bot", "BOT",
     "persona, classic or animat, then perhaps :KEY=VALUE,...; see \"understudy help NAME\"",
     US_TAKE(us_take_text, choices.bot), .suggestions = "persona classic animat"},
    {"vary", "RANGE", "A setting and its values: alpha=0:1:11 or memory=30,90; up to four times",
     US_TAKE(us_take_another, choices.ranges), .kinds = US_REPEATED},
    {"search", "NAME", "grid; or, with --people, anneal or explore (grid)",
     US_TAKE(us_take_word, choices.method), .words = us_search_names},
    {"evaluations", "N", "Settings for anneal or explore to try (150)",
     US_TAKE_WHOLE(choices.tries, 3, US_MOST_TRIALS), .initial = "150"},
    {"runs", "N", "Runs of each setting (10, or 2 for classic)",
     US_TAKE_WHOLE(choices.runs, 1, US_MOST_TRIALS)},
    {US_SHARED(us_one_style_option, style)},
    {US_SHARED(us_grouping_options, styles.grouping)},
    {US_SHARED(us_style_options, styles)},
    {US_SHARED(us_shard_option, shard)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {US_SHARED(us_reading_options, input)},
    {0},
};

const us_command us_sweep_command = {
    .name = "sweep",
    .argument = "LEVEL",
    .summary = "Search a bot's settings, and show what each one does",
    .details =
        "DIR gets report.html, summary.json, settings.csv, trials.csv (a row a run) and runs.csv.\n"
        "With --people, it finds the setting and the runs that are most like theirs. Unless told\n"
        "otherwise it varies a persona's randomness, curiosity and memory, or classic's alpha, "
        "beta\n"
        "and memory.",
    .options = option_table,
    .size = sizeof(sweep_options),
    .check = check_options,
    .run = run_sweep,
};

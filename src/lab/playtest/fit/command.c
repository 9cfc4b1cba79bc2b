/* understudy fit: recordings to a cast of personas. */
#include "lab/command/command.h"
#include "lab/dataset/cast_file.h"
#include "lab/dataset/load.h"
#include "lab/dataset/options.h"
#include "lab/output/output.h"
#include "lab/playtest/fit/digest.h"
#include "lab/playtest/fit/prior.h"

typedef struct fit_options {
    us_call call;
    us_input_settings input;
    const char *prior;
    uint64_t seed;
} fit_options;

/* Traits are shares of the rules' speed and sight, so one cast can come from several sets. */
static void warn_of_other_rules(const us_dataset *dataset, const us_work *work) {
    for (const us_level_entry *recorded = dataset->levels;
         recorded < dataset->levels + dataset->level_count; recorded++)
        if (recorded->rules.speed != dataset->rules.speed ||
            recorded->rules.sight != dataset->rules.sight) {
            us_warn(work,
                    "each run was fitted under its own level's rules, which differ. The cast has "
                    "those of \"%s\", and --rules plays it under others",
                    dataset->levels[0].name);
            return;
        }
}

static bool write_cast(const us_call *call, const us_cast *cast, us_output *output,
                       us_error *error) {
    us_text json = {0}, digest = {0};
    us_json_write(&json, us_cast_json(cast), true);
    if (!call->quiet)
        us_put_cast_digest(&digest, cast, call->output);
    bool ok = us_output_write(output, 0, &json, error) && us_output_commit(output, error) &&
              us_print(call->results, call->format == US_AS_JSON ? &json : &digest, error);
    us_text_free(&json);
    us_text_free(&digest);
    return ok;
}

static bool run_fit(const void *given, us_error *error) {
    const fit_options *options = given;
    const us_call *call = &options->call;
    us_work work = call->work;
    us_inputs inputs;
    us_output output = {.work = &call->work};
    us_cast cast;
    const us_cast *prior;
    bool ok = us_inputs_load(&inputs, &options->input, (us_paths){0}, call->arguments, false,
                             &call->work, error) &&
              us_inputs_check_playable(&inputs, error) &&
              us_inputs_add_file(&inputs, options->prior, error) &&
              us_inputs_limit_threads(&inputs, &work, error) &&
              us_output_open_file(&output, call->command, call->output, inputs.files, error) &&
              us_prior_read(&inputs, options->prior, &work, &prior, error) &&
              us_inputs_fit(&inputs, prior, options->seed, &work, &cast, error) &&
              write_cast(call, &cast, &output, error);
    if (ok)
        warn_of_other_rules(&inputs.dataset, &call->work);
    us_output_close(&output);
    us_inputs_free(&inputs);
    return ok;
}

#define US_OPTIONS fit_options

static const us_option option_table[] = {
    {"output", "FILE", "Write the cast here", US_TAKE(us_take_text, call.output), .letter = 'o',
     .kinds = US_REQUIRED},
    {US_SHARED(us_levels_option, input), .kinds = US_REQUIRED},
    {US_SHARED(us_rules_option, input.rules)},
    {US_SHARED(us_prior_option, prior)},
    {US_SHARED(us_seed_option, seed)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_json_option, call)},
    {US_SHARED(us_reading_options, input)},
    {0},
};

const us_command us_fit_command = {
    .name = "fit",
    .argument = "RUNS...",
    .summary = "Make a cast of personas from recorded runs",
    .details = "Give the --rules under which the runs were recorded; the cast keeps them.",
    .options = option_table,
    .size = sizeof(fit_options),
    .run = run_fit,
};

/* understudy fit: recordings to a cast of personas. */
#include "lab/command/command.h"
#include "lab/dataset/cast_file.h"
#include "lab/dataset/options.h"
#include "lab/output/output.h"
#include "lab/page/words.h"
#include "lab/playtest/fit/prior.h"
#include "lab/playtest/report/persona_words.h"

typedef struct fit_options {
    us_call call;
    us_input_settings input;
    const char *prior;
    uint64_t seed;
} fit_options;

static void put_digest(us_text *out, const us_cast *cast, const char *path) {
    us_text_print(out, "Fitted to %s by %s on %s.\n", us_counted(cast->fitted.runs, "run").text,
                  us_counted(cast->fitted.players, "player").text,
                  us_counted(cast->fitted.levels, "level").text);
    for (const us_role *role = cast->roles; role < cast->roles + cast->count; role++) {
        us_text_print(out, "\n%s, %s of runs\n  ", role->name, us_percent(role->share).text);
        us_put_persona(out, &role->persona.traits, &cast->rules);
        us_text_put(out, "\n");
    }
    if (!cast->fitted.patience)
        us_text_put(out, "\nNo run was given up, so patience was not fitted.");
    us_text_print(out, "\nCast: %s\n", path);
}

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

static bool write_cast(const fit_options *options, const us_cast *cast, us_output *output,
                       us_error *error) {
    us_text json = {0}, digest = {0};
    us_json_write(&json, us_cast_json(cast), true);
    if (!options->call.quiet)
        put_digest(&digest, cast, options->call.output);
    bool ok = us_output_write(output, 0, &json, error) && us_output_commit(output, error) &&
              us_print(options->call.results, options->call.format == US_AS_JSON ? &json : &digest,
                       error);
    us_text_free(&json);
    us_text_free(&digest);
    return ok;
}

static bool run_fit(const void *given, us_error *error) {
    const fit_options *options = given;
    us_work work = options->call.work;
    us_inputs inputs;
    us_output output = {.work = &options->call.work};
    us_cast cast;
    bool ok = us_inputs_load(&inputs, &options->input, (us_paths){0}, options->call.arguments,
                             false, &options->call.work, error) &&
              us_inputs_check_playable(&inputs, error) &&
              us_inputs_add_file(&inputs, options->prior, error) &&
              us_inputs_limit_threads(&inputs, &work, error) &&
              us_output_open_file(&output, options->call.command, options->call.output,
                                  inputs.files, error) &&
              us_inputs_fit(&inputs, options->prior, options->seed, &work, &cast, error) &&
              write_cast(options, &cast, &output, error);
    if (ok)
        warn_of_other_rules(&inputs.dataset, &options->call.work);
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

/* understudy evolve: a bot trained by a genetic algorithm, or an optimiser put to the test. */
#include "lab/command/command.h"
#include "lab/command/model_files.h"
#include "lab/evolution/animat/evolve.h"
#include "lab/evolution/animat/recipe.h"
#include "lab/evolution/functions/evolve.h"
#include "lab/evolution/functions/functions.h"
#include "lab/evolution/program.h"
#include "lab/evolution/soccer/evolve.h"
#include "lab/programs/options.h"

#include <stdlib.h>
#include <string.h>

typedef struct evolve_options {
    us_call call;
    us_evolution_settings settings;
    const char *optimiser;
    us_sandbox_choices sandbox;
} evolve_options;

typedef bool evolver(us_evolution *e, us_error *error);

static evolver *evolver_called(const char *name, us_error *error) {
    us_error_set(error, "\"%.60s\" is not animat, soccer, functions or a recipe's FILE.json", name);
    return !strcmp(name, "soccer")                              ? us_evolve_soccer
           : !strcmp(name, "functions")                         ? us_evolve_functions
           : !strcmp(name, "animat") || us_is_recipe_path(name) ? us_evolve_animat
                                                                : NULL;
}

/* The model may not replace what it is made from: the recipes, or the rules. */
static bool open_model(us_model_files *files, const evolve_options *options, evolver *evolve,
                       us_error *error) {
    const us_call *call = &options->call;
    const char *const *rules = &options->settings.rules;
    us_paths inputs = evolve == us_evolve_animat ? call->arguments
                                                 : (us_paths){(const char **)rules, *rules != NULL};
    return !call->output || us_model_files_open(files, call, inputs, error);
}

static bool run_evolve(const void *given, us_error *error) {
    const evolve_options *options = given;
    const us_call *call = &options->call;
    us_sandbox sandbox = {0};
    us_external_bot external = {.path = options->optimiser};
    us_outside_optimiser outside = {.sandbox = &sandbox, .external = &external};
    us_evolution e = {.settings = &options->settings,
                      .work = &call->work,
                      .results.call = call,
                      .optimiser = external.path ? us_outside_optimiser_of(&outside)
                                                 : us_genetic_optimiser(&e.genetic)};
    us_model_files files = {0};
    evolver *evolve = evolver_called(call->arguments.items[0], error);
    bool ok = evolve && us_evolution_tune(&e, NULL, error) &&
              open_model(&files, options, evolve, error) &&
              (!external.path ||
               (us_sandbox_open(&sandbox, &options->sandbox, (us_paths){0}, &call->work, error) &&
                us_external_bots_prepare(&external, 1, &sandbox, error) &&
                us_external_bot_require(&external, &call->work, error))) &&
              evolve(&e, error) &&
              (call->output ? us_model_files_deliver(&files, &e.model, &e.results, error)
                            : us_results_deliver_words(&e.results, error)) &&
              (e.missed == 0 || US_FAIL_AS(error, US_ERROR_CHECK,
                                           "%d of %d functions were missed, in %d evaluations each",
                                           e.missed, US_TEST_FUNCTIONS, e.evaluations));
    us_model_files_close(&files);
    us_outside_optimiser_free(&outside);
    us_external_bots_free(&external, 1);
    us_sandbox_close(&sandbox);
    us_evolution_free(&e);
    return ok;
}

/* For settings whose defaults depend on what is evolved: they are checked now, and kept as text. */
static bool take_changes(us_value value, void *member, us_error *error) {
    void *scratch = us_alloc(1, value.option->fields->struct_size, error);
    bool ok = scratch && us_take_settings(value, scratch, error);
    free(scratch);
    return ok && us_take_text(value, member, error);
}

static void fill_defaults(void *options) {
    us_program_fill_defaults(&((evolve_options *)options)->sandbox);
}

static bool check_options(const void *given, us_error *error) {
    const us_call *call = given;
    us_paths behaviours = call->arguments;
    if (!call->output != !strcmp(behaviours.items[0], "functions"))
        return US_FAIL(error, call->output
                                  ? "evolve functions writes no model, and takes no --output"
                                  : "evolve needs --output MODEL");
    for (int i = 0; behaviours.count > 1 && i < behaviours.count; i++)
        if (!us_is_recipe_path(behaviours.items[i]))
            return US_FAIL(error, "evolve takes one BEHAVIOUR, unless all are recipes (FILE.json)");
    return true;
}

#define US_OPTIONS evolve_options

static const us_option option_table[] = {
    {US_SHARED(us_model_option, call)},
    {"optimiser", "PROGRAM", "A folder or zip to run in place of the built-in genetic algorithm",
     US_TAKE(us_take_text, optimiser)},
    {"genetic", "LIST",
     "The built-in one's settings, as KEY=VALUE,...; see \"understudy help genetic\"",
     US_TAKE(take_changes, settings.genetic), .fields = &us_genetic_fields,
     .excludes = "optimiser"},
    {"evaluations", "N",
     "Candidates that may be tried (3000 for soccer, 20000 for each "
     "function, or as a recipe says)",
     US_TAKE_WHOLE(settings.evaluations, 50, 1000000)},
    {US_SHARED(us_program_options, sandbox)},
    {US_SHARED(us_rules_option, settings.rules)},
    {US_SHARED(us_seed_option, settings.seed)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {0},
};

const us_command us_evolve_command = {
    .name = "evolve",
    .argument = "BEHAVIOUR...",
    .summary = "Train a bot by a genetic algorithm, or test an optimiser",
    .details =
        "BEHAVIOUR is one of these. --csv prints a row for each behaviour, opponent or "
        "function.\n\n"
        "  animat     Train the animat's five behaviours by the built-in recipes; needs -o MODEL\n"
        "  FILE.json  The same, with one or more recipes of yours; see \"understudy help "
        "behaviours\"\n"
        "  soccer     Train a player against ever stronger opponents; needs -o MODEL\n"
        "  functions  Seek the known optima of five functions; exit with 3 if one is missed",
    .options = option_table,
    .size = sizeof(evolve_options),
    .suggestions = "animat soccer functions",
    .fill_defaults = fill_defaults,
    .check = check_options,
    .drops_warnings = true,
    .run = run_evolve,
};

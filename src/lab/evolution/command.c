
#include "lab/command/command.h"
#include "lab/command/model_files.h"
#include "lab/evolution/animat/recipe.h"
#include "lab/evolution/evolution.h"
#include "lab/evolution/functions/functions.h"
#include "lab/evolution/program.h"
#include "lab/programs/options.h"
#include "lab/text/settings.h"

#include <string.h>

static us_evolver *behaviour_called(const char *name, us_error *error) {
    us_error_set(error, "\"%.60s\" is not animat, soccer, functions or a recipe's FILE.json", name);
    return !strcmp(name, "soccer")                              ? us_evolve_soccer
           : !strcmp(name, "functions")                         ? us_evolve_functions
           : !strcmp(name, "animat") || us_is_recipe_path(name) ? us_evolve_animat
                                                                : NULL;
}

bool us_evolution_tune(us_evolution *e, const us_genetic_settings *usual, us_error *error) {
    const char *changes = e->options->genetic;
    if (usual)
        e->genetic.settings = *usual;
    else
        us_fields_defaults(&us_genetic_fields, &e->genetic.settings);
    return !changes || us_settings_parse(us_span_of(changes), &us_genetic_fields, "setting",
                                         &e->genetic.settings, error);
}

static bool run_evolve(const void *given, us_error *error) {
    const us_evolve_options *options = given;
    us_sandbox sandbox = {0};
    us_entrant entrant = {.path = options->optimiser};
    us_outside_optimiser outside = {.sandbox = &sandbox, .entrant = &entrant};
    us_evolution e = {.options = options,
                      .results.call = &options->call,
                      .optimiser = entrant.path ? us_outside_optimiser_of(&outside)
                                                : us_genetic_optimiser(&e.genetic)};
    us_model_files files = {0};
    us_evolver *evolve = behaviour_called(options->call.arguments.items[0], error);
    bool ok =
        evolve && us_evolution_tune(&e, NULL, error) &&
        (!options->call.output ||
         us_model_files_open(&files, &options->call,
                             evolve == us_evolve_animat ? options->call.arguments
                                                        : (us_paths){(const char **)&options->rules,
                                                                     options->rules != NULL},
                             error)) &&
        (!entrant.path ||
         (us_sandbox_open(&sandbox, &options->sandbox, (us_paths){0}, &options->call.work, error) &&
          us_entrants_prepare(&entrant, 1, &sandbox, error) &&
          us_entrant_require(&entrant, &options->call.work, error))) &&
        evolve(&e, error) &&
        (options->call.output ? us_model_files_deliver(&files, &e.model, &e.results, error)
                              : us_results_deliver_words(&e.results, error)) &&
        (e.missed == 0 ||
         US_FAIL_AS(error, US_ERROR_CHECK, "%d of %d functions were missed, in %d evaluations each",
                    e.missed, US_TEST_FUNCTIONS, e.evaluations));
    us_model_files_close(&files);
    us_outside_optimiser_free(&outside);
    us_entrants_free(&entrant, 1);
    us_sandbox_close(&sandbox);
    us_genetic_free(&e.genetic);
    us_results_close(&e.results);
    us_text_free(&e.model);
    us_pool_free(&e.pool);
    return ok;
}

/* For settings whose defaults the job chooses: they are checked now, and kept as text. */
static bool take_changes(us_value value, void *member, us_error *error) {
    void *scratch = us_alloc(1, value.option->fields->struct_size, error);
    bool ok = scratch && us_take_settings(value, scratch, error);
    free(scratch);
    return ok && us_take_text(value, member, error);
}

static void fill_defaults(void *options) {
    us_program_fill_defaults(&((us_evolve_options *)options)->sandbox);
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

#define US_OPTIONS us_evolve_options

static const us_option option_table[] = {
    {US_SHARED(us_model_option, call)},
    {"optimiser", "PROGRAM", "A folder or zip to run in place of the built-in genetic algorithm",
     US_TAKE(us_take_text, optimiser)},
    {"genetic", "LIST",
     "The built-in one's settings, as KEY=VALUE,...; see \"understudy help genetic\"",
     US_TAKE(take_changes, genetic), .fields = &us_genetic_fields, .excludes = "optimiser"},
    {"evaluations", "N",
     "Candidates that may be tried (3000 for soccer, 20000 for each "
     "function, or as a recipe says)",
     US_TAKE_WHOLE(evaluations, 50, 1000000)},
    {US_SHARED(us_program_options, sandbox)},
    {US_SHARED(us_rules_option, rules)},
    {US_SHARED(us_seed_option, seed)},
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
    .size = sizeof(us_evolve_options),
    .suggestions = "animat soccer functions",
    .fill_defaults = fill_defaults,
    .check = check_options,
    .drops_warnings = true,
    .run = run_evolve,
};


#include "lab/command/model_files.h"
#include "lab/evolution/animat/recipe.h"
#include "lab/evolution/evolution.h"
#include "lab/evolution/program.h"
#include "lab/text/settings.h"

#include <string.h>

static us_behaviour *behaviour_called(const char *name, us_error *error) {
    us_error_set(error, "\"%.60s\" is not animat, soccer, functions or a recipe's FILE.json", name);
    return !strcmp(name, "soccer")                              ? us_evolve_soccer
           : !strcmp(name, "functions")                         ? us_evolve_functions
           : !strcmp(name, "animat") || us_is_recipe_path(name) ? us_evolve_animat
                                                                : NULL;
}

bool us_evolution_tune(us_evolution *e, const us_genetic_settings *usual, us_error *error) {
    const char *changes = e->request->evolve.genetic;
    if (usual)
        e->genetic.settings = *usual;
    else
        us_fields_defaults(&us_genetic_fields, &e->genetic.settings);
    return !changes || us_settings_parse(us_span_of(changes), &us_genetic_fields, "setting",
                                         &e->genetic.settings, error);
}

bool us_evolve_job(const us_request *request, us_error *error) {
    us_sandbox sandbox = {0};
    us_entrant entrant = {.path = request->evolve.optimiser};
    us_outside_optimiser outside = {.sandbox = &sandbox, .entrant = &entrant};
    us_evolution e = {.request = request,
                      .results.request = request,
                      .optimiser = entrant.path ? us_outside_optimiser_of(&outside)
                                                : us_genetic_optimiser(&e.genetic)};
    us_model_files files = {0};
    us_behaviour *evolve = behaviour_called(request->inputs.items[0], error);
    bool ok =
        evolve && us_evolution_tune(&e, NULL, error) &&
        (!request->output ||
         us_model_files_open(&files, request,
                             evolve == us_evolve_animat ? request->inputs
                                                        : (us_paths){(const char **)&request->rules,
                                                                     request->rules != NULL},
                             error)) &&
        (!entrant.path ||
         (us_sandbox_open(&sandbox, &request->sandbox, (us_paths){0}, &request->work, error) &&
          us_entrants_prepare(&entrant, 1, &sandbox, error) &&
          us_entrant_require(&entrant, &request->work, error))) &&
        evolve(&e, error) &&
        (request->output ? us_model_files_deliver(&files, &e.model, &e.results, error)
                         : us_results_deliver_words(&e.results, error));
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


#include "lab/jobs/evolve/evolution.h"
#include "lab/jobs/model_files.h"
#include "lab/sandbox/optimiser.h"

#include <string.h>

static us_behaviour *behaviour_called(const char *name, us_error *error) {
    us_error_set(error, "\"%.60s\" is neither soccer nor functions", name);
    return !strcmp(name, "soccer")      ? us_evolve_soccer
           : !strcmp(name, "functions") ? us_evolve_functions
                                        : NULL;
}

bool us_evolve_job(const us_request *request, us_error *error) {
    us_genetic genetic = {.settings = request->evolve.genetic};
    us_sandbox sandbox = {0};
    us_entrant entrant = {.path = request->evolve.optimiser};
    us_outside_optimiser outside = {.sandbox = &sandbox, .entrant = &entrant};
    us_evolution e = {.request = request,
                      .results.request = request,
                      .optimiser = entrant.path ? us_outside_optimiser_of(&outside)
                                                : us_genetic_optimiser(&genetic)};
    us_model_files files = {0};
    us_behaviour *evolve = behaviour_called(request->inputs.items[0], error);
    bool ok =
        evolve &&
        (!request->output ||
         us_model_files_open(&files, request,
                             (us_paths){(const char **)&request->rules, request->rules != NULL},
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
    us_genetic_free(&genetic);
    us_results_close(&e.results);
    us_text_free(&e.model);
    us_pool_free(&e.pool);
    return ok;
}

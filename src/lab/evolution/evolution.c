#include "lab/evolution/evolution.h"

#include "lab/text/settings.h"

bool us_evolution_tune(us_evolution *e, const us_genetic_settings *usual, us_error *error) {
    const char *changes = e->settings->genetic;
    if (usual)
        e->genetic.settings = *usual;
    else
        us_fields_defaults(&us_genetic_fields, &e->genetic.settings);
    return !changes || us_settings_parse(us_span_of(changes), &us_genetic_fields, "setting",
                                         &e->genetic.settings, error);
}

void us_evolution_free(us_evolution *e) {
    us_genetic_free(&e->genetic);
    us_results_close(&e->results);
    us_text_free(&e->model);
    us_pool_free(&e->pool);
}

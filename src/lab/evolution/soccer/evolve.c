#include "lab/evolution/soccer/evolve.h"

#include "lab/evolution/soccer/report.h"
#include "lab/match/setup.h"

enum { USUAL_EVALUATIONS = 3000 };

bool us_evolve_soccer(us_evolution *e, us_error *error) {
    const us_evolution_settings *settings = e->settings;
    json_t *scene = us_scene_load(us_soccer()->name, NULL, settings->rules, e->work, error);
    us_setup setup = {0};
    us_soccer_training training;
    bool ok = scene && us_scene_setup(scene, &setup, error) &&
              us_train_footballer(&e->optimiser, setup.rules,
                                  settings->evaluations ? settings->evaluations : USUAL_EVALUATIONS,
                                  settings->seed, &training, e->work, &e->pool, error);
    size_t size = ok ? us_weights_save(training.weights, NULL, 0) : 0;
    char *model = us_text_room(&e->model, size);
    if (ok && model)
        us_text_extend(&e->model, us_weights_save(training.weights, model, size));
    ok = ok && us_soccer_training_report(&e->results, &training, &e->pool, error);
    us_setup_free(&setup);
    json_decref(scene);
    return ok;
}

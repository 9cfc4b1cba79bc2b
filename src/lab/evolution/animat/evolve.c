#include "lab/evolution/animat/evolve.h"

#include "lab/evolution/animat/report.h"

/* A behaviour without a script is kept as it is built in. */
typedef struct training_plan {
    us_recipe recipes[US_BEHAVIOUR_COUNT];
    us_behaviour_training trainings[US_BEHAVIOUR_COUNT];
    us_behaviours behaviours;
} training_plan;

static bool is_trained(const training_plan *c, int role) {
    return c->recipes[role].script.path != NULL;
}

static bool take_recipe(const us_evolution *e, training_plan *c, const char *path,
                        us_error *error) {
    us_recipe recipe;
    bool ok = us_recipe_read(&recipe, path, error) &&
              (!is_trained(c, recipe.behaviour) ||
               US_FAIL(error, "%s is a second recipe for %s; give one for each behaviour", path,
                       us_behaviour_names[recipe.behaviour])) &&
              (!us_same_file(recipe.script.path, e->results.call->output) ||
               US_FAIL(error, "%s is the recipe's script; give another " US_PARAM "output",
                       recipe.script.path));
    if (ok)
        c->recipes[recipe.behaviour] = recipe;
    else
        us_recipe_free(&recipe);
    return ok;
}

/* What was evolved on top of a behaviour no longer fits once that changes, and is evolved again. */
static bool plan(const us_evolution *e, training_plan *c, us_error *error) {
    us_paths inputs = e->results.call->arguments;
    bool afresh = !us_is_recipe_path(inputs.items[0]);
    if (e->settings->rules)
        return US_FAIL(error,
                       "the animat's behaviours hold under any rules; leave out " US_PARAM "rules");
    for (int i = 0; !afresh && i < inputs.count; i++)
        if (!take_recipe(e, c, inputs.items[i], error))
            return false;
    bool ok = afresh || us_behaviours_load(&c->behaviours, us_built_in_behaviours(), error);
    for (int role = 0; ok && role < US_BEHAVIOUR_COUNT; role++) {
        ok = is_trained(c, role) || !afresh || us_recipe_built_in(&c->recipes[role], role, error);
        afresh |= is_trained(c, role) && (role == US_STEER || role == US_BRAKE);
    }
    return ok;
}

bool us_evolve_animat(us_evolution *e, us_error *error) {
    const us_evolution_settings *settings = e->settings;
    training_plan *c = US_NEW(&e->pool, training_plan, 1, error);
    const us_behaviour_training *trained[US_BEHAVIOUR_COUNT];
    bool ok = c && plan(e, c, error);
    for (int role = 0; ok && role < US_BEHAVIOUR_COUNT; role++) {
        us_recipe *recipe = &c->recipes[role];
        trained[role] = is_trained(c, role) ? &c->trainings[role] : NULL;
        recipe->evaluations = settings->evaluations ? settings->evaluations : recipe->evaluations;
        ok = !is_trained(c, role) ||
             (us_evolution_tune(e, &recipe->genetic, error) &&
              us_train_behaviour(recipe, &e->optimiser, settings->seed, &c->behaviours,
                                 &c->trainings[role], e->work, error));
    }
    size_t size = ok ? us_behaviours_save(&c->behaviours, NULL, 0) : 0;
    char *model = us_text_room(&e->model, size);
    if (ok && model) {
        us_text_extend(&e->model, us_behaviours_save(&c->behaviours, model, size));
        us_behaviours_report(&e->results, trained);
    }
    for (int role = 0; c && role < US_BEHAVIOUR_COUNT; role++)
        us_recipe_free(&c->recipes[role]);
    return ok;
}

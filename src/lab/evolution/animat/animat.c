/* The training of the animat's behaviours, and its report. */
#include "lab/evolution/animat/training.h"
#include "lab/evolution/evolution.h"
#include "lab/page/page.h"
#include "lab/page/plots/scatter_plot.h"
#include "lab/page/words.h"

/* A behaviour without a script is kept as it is built in. */
typedef struct course {
    us_recipe recipes[US_BEHAVIOUR_COUNT];
    us_behaviour_training trainings[US_BEHAVIOUR_COUNT];
    us_behaviours behaviours;
} course;

static bool is_trained(const course *c, int role) {
    return c->recipes[role].script.path != NULL;
}

static bool take_recipe(const us_evolution *e, course *c, const char *path, us_error *error) {
    us_recipe recipe;
    bool ok = us_recipe_read(&recipe, path, error) &&
              (!is_trained(c, recipe.behaviour) ||
               US_FAIL(error, "%s is a second recipe for %s; give one for each behaviour", path,
                       us_behaviour_names[recipe.behaviour])) &&
              (!us_same_file(recipe.script.path, e->options->call.output) ||
               US_FAIL(error, "%s is the recipe's script; give another " US_PARAM "output",
                       recipe.script.path));
    if (ok)
        c->recipes[recipe.behaviour] = recipe;
    else
        us_recipe_free(&recipe);
    return ok;
}

/* What was evolved on top of a behaviour no longer fits once that changes, and is evolved again. */
static bool plan(const us_evolution *e, course *c, us_error *error) {
    us_paths inputs = e->options->call.arguments;
    bool afresh = !us_is_recipe_path(inputs.items[0]);
    if (e->options->rules)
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

static void conclude(us_evolution *e, const course *c) {
    us_text *table = &e->results.files[US_TABLE_FILE];
    json_t *rows = json_array();
    us_text_put(table, "behaviour,trained,fitness,collisions,speed\n");
    for (int role = 0; role < US_BEHAVIOUR_COUNT; role++) {
        if (!is_trained(c, role))
            continue;
        const char *name = us_behaviour_names[role];
        us_drill_scores m = c->trainings[role].fresh;
        double trained = c->trainings[role].trained.fitness;
        us_results_answer(
            &e->results,
            "On new levels, %s has a fitness of %.3g (%.3g in training), and collides "
            "in %.1f of 1,000 steps at %.0f%% of top speed.",
            name, m.fitness, trained, 1000 * m.collisions, 100 * m.speed);
        us_text_put(table, name);
        us_put_figure_cell(table, trained);
        us_put_figure_cell(table, m.fitness);
        us_put_figure_cell(table, m.collisions);
        us_put_figure_cell(table, m.speed);
        us_text_put(table, "\n");
        rows = us_json_push(rows,
                            json_pack("{ss so so so so}", "behaviour", name, "trained",
                                      us_json_figure(trained), "fitness", us_json_figure(m.fitness),
                                      "collisions", us_json_figure(m.collisions), "speed",
                                      us_json_figure(m.speed)));
    }
    us_results_summarise(&e->results, json_pack("{so}", "behaviours", rows));
}

static void put_report(us_evolution *e, const course *c) {
    us_text *out = us_results_begin_report(
        &e->results, "Evolution", "The animat's behaviours", "Every run here is a bot's",
        "The behaviours are judged alone, without the flinch and the map that keep the whole "
        "animat off walls.");
    us_markup(out, "<section><div class=\"pair\">");
    for (int role = 0; role < US_BEHAVIOUR_COUNT; role++) {
        const us_behaviour_training *s = &c->trainings[role];
        us_series series[] = {{"Mean of the latest", us_group_colour(0), US_MARK_DOT, s->mean,
                               US_TRAINING_POINTS, NULL, 0},
                              {"Best so far", us_group_colour(1), US_MARK_LINE, s->best,
                               US_TRAINING_POINTS, NULL, 0}};
        us_words title = us_phrase("Training of %s", us_behaviour_names[role]);
        if (is_trained(c, role))
            us_scatter_plot(out, &(us_scatter){title.text, "Candidates tried", "Fitness a step",
                                               series, US_COUNT(series), NAN, true});
    }
    us_markup(out, "</div></section>\n");
    us_page_end(out);
}

bool us_evolve_animat(us_evolution *e, us_error *error) {
    const us_evolve_options *options = e->options;
    course *c = US_NEW(&e->pool, course, 1, error);
    bool ok = c && plan(e, c, error);
    for (int role = 0; ok && role < US_BEHAVIOUR_COUNT; role++) {
        us_recipe *recipe = &c->recipes[role];
        recipe->evaluations = options->evaluations ? options->evaluations : recipe->evaluations;
        ok = !is_trained(c, role) ||
             (us_evolution_tune(e, &recipe->genetic, error) &&
              us_train_behaviour(recipe, &e->optimiser, options->seed, &c->behaviours,
                                 &c->trainings[role], &options->call.work, error));
    }
    size_t size = ok ? us_behaviours_save(&c->behaviours, NULL, 0) : 0;
    char *model = us_text_room(&e->model, size);
    if (ok && model) {
        us_text_extend(&e->model, us_behaviours_save(&c->behaviours, model, size));
        conclude(e, c);
        put_report(e, c);
    }
    for (int role = 0; c && role < US_BEHAVIOUR_COUNT; role++)
        us_recipe_free(&c->recipes[role]);
    return ok;
}

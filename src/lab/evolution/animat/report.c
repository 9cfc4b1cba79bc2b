#include "lab/evolution/animat/report.h"

#include "lab/page/page.h"
#include "lab/page/plots/scatter_plot.h"
#include "lab/page/words.h"

static void answer(us_results *results, const us_behaviour_training *const *trainings) {
    us_text *table = &results->files[US_TABLE_FILE];
    json_t *rows = json_array();
    us_text_put(table, "behaviour,trained,fitness,collisions,speed\n");
    for (int role = 0; role < US_BEHAVIOUR_COUNT; role++) {
        if (!trainings[role])
            continue;
        const char *name = us_behaviour_names[role];
        us_drill_scores m = trainings[role]->fresh;
        double trained = trainings[role]->trained.fitness;
        us_results_answer(
            results,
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
    us_results_summarise(results, json_pack("{so}", "behaviours", rows));
}

static void put_page(us_results *results, const us_behaviour_training *const *trainings) {
    us_text *out = us_results_begin_report(
        results, "Evolution", "The animat's behaviours", "Every run here is a bot's",
        "The behaviours are judged alone, without the flinch and the map that keep the whole "
        "animat off walls.");
    us_markup(out, "<section><div class=\"pair\">");
    for (int role = 0; role < US_BEHAVIOUR_COUNT; role++) {
        const us_behaviour_training *s = trainings[role];
        if (!s)
            continue;
        us_series series[] = {{"Mean of the latest", us_group_colour(0), US_MARK_DOT, s->mean,
                               US_TRAINING_POINTS, NULL, 0},
                              {"Best so far", us_group_colour(1), US_MARK_LINE, s->best,
                               US_TRAINING_POINTS, NULL, 0}};
        us_words title = us_phrase("Training of %s", us_behaviour_names[role]);
        us_scatter_plot(out, &(us_scatter){title.text, "Candidates tried", "Fitness a step", series,
                                           US_COUNT(series), NAN, true});
    }
    us_markup(out, "</div>");
    us_page_section_end(out);
    us_page_end(out);
}

void us_behaviours_report(us_results *results, const us_behaviour_training *const *trainings) {
    answer(results, trainings);
    put_page(results, trainings);
}

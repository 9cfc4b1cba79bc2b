/* A soccer player's training, and its report. */
#include "lab/evolution/evolution.h"
#include "lab/evolution/soccer/coach.h"
#include "lab/match/setup.h"
#include "lab/page/page.h"
#include "lab/page/plots/scatter_plot.h"

enum { USUAL_EVALUATIONS = 3000 };

static void conclude(us_evolution *e, const us_soccer_training *t) {
    us_text *table = &e->results.files[US_TABLE_FILE];
    json_t *rows = json_array();
    us_text_put(table, "opponent,wins,draws,losses,scored,conceded\n");
    us_results_answer(&e->results, "In training it reached the opponent %s.",
                      us_rungs[t->periods[t->period_count - 1].rung]);
    for (int rung = 0; rung < US_RUNGS; rung++) {
        const us_game_record *r = &t->trials[rung];
        us_results_answer(&e->results, "Against %s it won %d, drew %d and lost %d of %d new games.",
                          us_rungs[rung], r->wins, r->draws, r->losses, US_TRIAL_GAMES);
        us_text_print(table, "%s,%d,%d,%d,%d,%d\n", us_rungs[rung], r->wins, r->draws, r->losses,
                      r->goals, r->conceded);
        rows = us_json_push(rows, json_pack("{ss si si si}", "opponent", us_rungs[rung], "wins",
                                            r->wins, "draws", r->draws, "losses", r->losses));
    }
    us_results_summarise(&e->results, json_pack("{so so}", "trials", rows, "weights",
                                                us_json_figures(t->weights, US_SOCCER_FEATURES)));
}

static bool put_report(us_evolution *e, const us_soccer_training *t, us_error *error) {
    us_point *points = US_NEW(&e->pool, us_point, 2 * (size_t)t->period_count, error);
    if (!points)
        return false;
    us_series series[2 * US_RUNGS];
    int count = 0;
    for (int i = 0; i < t->period_count; i++) {
        const us_training_period *period = &t->periods[i];
        us_point *mean = &points[i], *best = &points[t->period_count + i];
        *mean = (us_point){period->evaluations, period->mean};
        *best = (us_point){period->evaluations, period->best};
        if (i == 0 || period->rung != period[-1].rung) {
            series[count++] = (us_series){us_rungs[period->rung],
                                          us_group_colour(period->rung),
                                          US_MARK_DOT,
                                          mean,
                                          0,
                                          NULL,
                                          0};
            series[count++] =
                (us_series){NULL, us_group_colour(period->rung), US_MARK_RING, best, 0, NULL, 0};
        }
        series[count - 1].count++;
        series[count - 2].count++;
    }
    us_text *out = us_results_begin_report(&e->results, "Evolution", "Soccer",
                                           "Every player here is a bot", NULL);
    us_markup(out, "<section><div class=\"pair\">");
    us_scatter_plot(
        out,
        &(us_scatter){"Training: the mean (dots) and the best (diamonds) of each 50, by opponent",
                      "Candidates tried", "Lead in goals a game", series, count, NAN, true});
    us_page_table(out, "", "What it weighs after each move|Weight");
    us_page_rows(out);
    for (int i = 0; i < US_SOCCER_FEATURES; i++)
        us_markup(out, "<tr><th>%s</th><td>%.2f</td></tr>", us_soccer_feature_names[i],
                  t->weights[i]);
    us_page_table_end(out);
    us_markup(out, "</div></section>\n");
    us_page_end(out);
    return true;
}

bool us_evolve_soccer(us_evolution *e, us_error *error) {
    const us_evolve_options *options = e->options;
    json_t *scene = us_stage(us_soccer()->name, NULL, options->rules, &options->call.work, error);
    us_setup setup = {0};
    us_soccer_training training;
    bool ok = scene && us_scene_setup(scene, &setup, error) &&
              us_train_footballer(&e->optimiser, setup.rules,
                                  options->evaluations ? options->evaluations : USUAL_EVALUATIONS,
                                  options->seed, &training, &options->call.work, &e->pool, error);
    size_t size = ok ? us_weights_save(training.weights, NULL, 0) : 0;
    char *model = us_text_room(&e->model, size);
    if (ok && model) {
        us_text_extend(&e->model, us_weights_save(training.weights, model, size));
        conclude(e, &training);
    }
    ok = ok && put_report(e, &training, error);
    us_setup_free(&setup);
    json_decref(scene);
    return ok;
}

#include "lab/evolution/soccer/report.h"

#include "lab/page/page.h"
#include "lab/page/plots/scatter_plot.h"

static void answer(us_results *results, const us_soccer_training *t) {
    us_text *table = &results->files[US_TABLE_FILE];
    json_t *rows = json_array();
    us_text_put(table, "opponent,wins,draws,losses,scored,conceded\n");
    us_results_answer(results, "In training it reached the opponent %s.",
                      us_rungs[t->periods[t->period_count - 1].rung]);
    for (int rung = 0; rung < US_RUNGS; rung++) {
        const us_game_record *r = &t->trials[rung];
        us_results_answer(results, "Against %s it won %d, drew %d and lost %d of %d new games.",
                          us_rungs[rung], r->wins, r->draws, r->losses, US_TRIAL_GAMES);
        us_text_print(table, "%s,%d,%d,%d,%d,%d\n", us_rungs[rung], r->wins, r->draws, r->losses,
                      r->goals, r->conceded);
        rows = us_json_push(rows, json_pack("{ss si si si}", "opponent", us_rungs[rung], "wins",
                                            r->wins, "draws", r->draws, "losses", r->losses));
    }
    us_results_summarise(results, json_pack("{so so}", "trials", rows, "weights",
                                            us_json_figures(t->weights, US_SOCCER_FEATURES)));
}

bool us_soccer_training_report(us_results *results, const us_soccer_training *t, us_pool *pool,
                               us_error *error) {
    us_point *points = US_NEW(pool, us_point, 2 * (size_t)t->period_count, error);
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
    answer(results, t);
    us_text *out =
        us_results_begin_report(results, "Evolution", "Soccer", "Every player here is a bot", NULL);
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
    us_markup(out, "</div>");
    us_page_section_end(out);
    us_page_end(out);
    return true;
}

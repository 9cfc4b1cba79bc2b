#include "lab/rating/report.h"

#include "lab/page/words.h"
#include "lab/text/tables/csv.h"

enum { HISTORY_FILE = US_TABLE_FILE + 1 };

static void put_rating(us_text *out, const char *name, us_rating rating) {
    us_csv_put_name(out, name);
    us_put_figure_cell(out, rating.mu);
    us_put_figure_cell(out, rating.sigma);
}

static void write_tables(us_results *results, const us_ratings *ratings) {
    const us_matches *m = ratings->matches;
    us_text *out = &results->files[US_TABLE_FILE];
    us_text_put(out, "player,mu,sigma,games\n");
    for (const us_standing *s = ratings->order; s < ratings->order + m->name_count; s++) {
        put_rating(out, s->name, s->rating);
        us_text_print(out, ",%d\n", s->games);
    }
    out = &results->files[HISTORY_FILE];
    us_text_put(out, "match,line,date,player,mu,sigma\n");
    for (const us_contest *match = m->of; ratings->runs->history && match < m->of + m->count;
         match++)
        for (size_t i = match->first; i < match->first + match->count; i++) {
            us_text_print(out, "%d,%d,", (int)(match - m->of) + 1, match->line);
            us_csv_put_name(out, match->date);
            us_text_put(out, ",");
            put_rating(out, m->names[m->entrants[i].player], ratings->runs->history[i]);
            us_text_put(out, "\n");
        }
}

static void answer(us_results *results, const us_ratings *ratings) {
    const us_forecasts *own = &ratings->runs->forecasts;
    const us_rating_run *best = ratings->runs;
    json_t *forecasts = json_array(), *standings = json_array();
    us_results_answer(results, "%.60s leads with %.1f, ahead of %.60s with %.1f.",
                      ratings->order[0].name, ratings->order[0].rating.mu, ratings->order[1].name,
                      ratings->order[1].rating.mu);
    if (own->decided > 0)
        us_results_answer(results, "The favourite won %s of the matches that had a winner.",
                          us_percent(own->called / own->decided).text);
    for (const us_rating_run *run = ratings->runs; run < ratings->runs + ratings->count; run++) {
        best = run->forecasts.log_loss < best->forecasts.log_loss ? run : best;
        forecasts = us_json_push(
            forecasts,
            json_pack("{ss so so}", "method", us_rating_names[run->settings.method], "log_loss",
                      us_json_number(run->forecasts.log_loss / own->matches), "winners_called",
                      us_json_number(run->forecasts.called / own->decided)));
    }
    if (best->forecasts.log_loss >= own->blind_log_loss)
        us_results_answer(results, "The ratings forecast no better than knowing nothing of the "
                                   "players. That is usual with few matches.");
    else
        us_results_answer(
            results, "%s forecast%s with a log loss of %.3f. With no ratings it would be %.3f.",
            us_capitalised(us_words_of(us_rating_names[best->settings.method])).text,
            ratings->count > 1 ? " best," : "", best->forecasts.log_loss / own->matches,
            own->blind_log_loss / own->matches);
    for (const us_standing *s = ratings->order; s < ratings->order + ratings->matches->name_count;
         s++)
        standings =
            us_json_push(standings, json_pack("{ss so so si}", "player", s->name, "mu",
                                              us_json_figure(s->rating.mu), "sigma",
                                              us_json_figure(s->rating.sigma), "games", s->games));
    us_results_summarise(results, json_pack("{ss si so so so}", "method",
                                            us_rating_names[ratings->runs->settings.method],
                                            "matches", (int)ratings->matches->count, "forecasts",
                                            forecasts, "log_loss_without_ratings",
                                            us_json_number(own->blind_log_loss / own->matches),
                                            "standings", standings));
}

void us_rating_report(us_results *results, const us_ratings *ratings) {
    write_tables(results, ratings);
    answer(results, ratings);
}

#include "lab/rating/page.h"

#include "lab/page/page.h"
#include "lab/page/plots/scatter_plot.h"
#include "lab/page/words.h"
#include "runtime/base/maths.h"

enum { MOST_LISTED = 500, USUALLY_FOLLOWED = 5, MOST_FOLLOWED = 8 };

static const double seconds_a_year = 365.2425 * 86400;

static void put_standings(us_text *out, const us_standing *order, int count, bool doubts) {
    us_page_section(out, "Standings");
    us_page_table(out, "tall", "Place|<Player|Skill (mu)");
    us_page_headings(out, doubts ? "Doubt (sigma)|At least|Matches" : "Matches");
    us_page_rows(out);
    for (const us_standing *s = order; s < order + US_MIN(count, MOST_LISTED); s++) {
        us_markup(out, "<tr><th>%d</th><td class=\"text\">%s</td>", (int)(s - order) + 1, s->name);
        us_text_print(out, "<td>%.*f</td>", doubts ? 2 : 0, s->rating.mu);
        if (doubts)
            us_text_print(out, "<td>%.2f</td><td>%.2f</td>", s->rating.sigma,
                          s->rating.mu - 3 * s->rating.sigma);
        us_markup(out, "<td>%d</td></tr>", s->games);
    }
    us_page_table_end(out);
    us_page_note(
        out, "%s standings.csv has all %s.",
        doubts ? "The order is by skill less three times the doubt, so that a few lucky matches do "
                 "not lead."
               : "",
        us_counted(count, "player").text);
    us_page_section_end(out);
}

/* Over a short time, years would make a poor axis. */
static bool spans_years(const us_matches *matches) {
    return matches->dated &&
           matches->of[matches->count - 1].when[0] - matches->of->when[0] > 6 * seconds_a_year;
}

static bool trace(us_series *series, int player, const us_matches *matches,
                  const us_rating *history, us_pool *pool, us_error *error) {
    size_t count = 0;
    for (size_t i = 0; i < matches->entrant_count; i++)
        count += matches->entrants[i].player == player;
    us_point *points = US_NEW(pool, us_point, count, error);
    bool in_years = spans_years(matches);
    series->points = points;
    for (const us_contest *m = matches->of; points && m < matches->of + matches->count; m++)
        for (size_t i = m->first; i < m->first + m->count; i++)
            if (matches->entrants[i].player == player)
                points[series->count++] = (us_point){in_years ? 1970 + m->when[0] / seconds_a_year
                                                              : (double)(m - matches->of + 1),
                                                     history[i].mu};
    series->label = matches->names[player];
    series->mark = count > 1 ? US_MARK_LINE : US_MARK_DOT;
    return points != NULL;
}

static bool put_histories(us_text *out, const us_matches *matches, const us_rating *history,
                          const us_standing *order, const char *follow, us_error *error) {
    us_series series[MOST_FOLLOWED] = {0};
    us_pool pool = {0};
    us_span rest = us_span_of(follow ? follow : "");
    int count = 0;
    bool ok = true;
    for (; ok &&
           (follow ? rest.length > 0 : count < US_MIN((int)matches->name_count, USUALLY_FOLLOWED));
         count++) {
        us_span name =
            follow ? us_span_trimmed(us_span_take(&rest, ',')) : us_span_of(order[count].name);
        const json_t *player = json_object_getn(matches->numbers, name.bytes, name.length);
        ok = (player ||
              US_FAIL(error, US_PARAM "follow: no player is called \"%.*s\"", US_QUOTED(name))) &&
             (count < MOST_FOLLOWED ||
              US_FAIL(error, US_PARAM "follow takes at most %d players", MOST_FOLLOWED)) &&
             trace(&series[count], (int)json_integer_value(player), matches, history, &pool, error);
        if (ok)
            series[count].colour = us_group_colour(count);
    }
    if (ok)
        us_scatter_plot(out, &(us_scatter){follow ? "Histories" : "The leaders' histories",
                                           spans_years(matches) ? "Year" : "Match", "Skill (mu)",
                                           series, count, NAN, true});
    us_pool_free(&pool);
    return ok;
}

static void put_calibration(us_text *out, const us_rating_run *runs, int count) {
    const double fewest = 5;
    us_point points[US_RATING_METHODS][US_CALIBRATION_BINS];
    us_series series[US_RATING_METHODS + 1] = {
        {"just right", "#b9bfc4", US_MARK_LINE, (us_point[]){{0, 0}, {1, 1}}, 2, NULL, 0}};
    for (int i = 0; i < count; i++) {
        for (int b = 0; b < US_CALIBRATION_BINS; b++) {
            const double *bin = runs[i].forecasts.bins[b];
            points[i][b] = bin[0] >= fewest ? (us_point){bin[1] / bin[0], bin[2] / bin[0]}
                                            : (us_point){NAN, NAN};
        }
        series[i + 1] = (us_series){us_rating_names[runs[i].settings.method],
                                    us_group_colour(i),
                                    US_MARK_DOT,
                                    points[i],
                                    US_CALIBRATION_BINS,
                                    NULL,
                                    0};
    }
    us_scatter_plot(out, &(us_scatter){"Did sides win as often as forecast?",
                                       "Chance of winning, as forecast", "Share won", series,
                                       count + 1, NAN, false});
}

static void put_forecasts(us_text *out, const us_rating_run *runs, int count) {
    us_page_section(out, "How well each method forecast");
    us_page_table(out, "", "Method|Log loss|Winners called");
    us_page_rows(out);
    for (int i = 0; i < count; i++) {
        const us_forecasts *f = &runs[i].forecasts;
        us_text_print(out, "<tr><th>%s</th><td>%.3f</td><td>%s</td></tr>",
                      us_rating_names[runs[i].settings.method], f->log_loss / f->matches,
                      f->decided > 0 ? us_percent(f->called / f->decided).text : "");
    }
    us_text_print(out, "<tr><th>no ratings</th><td>%.3f</td><td>50%%</td></tr>",
                  runs->forecasts.blind_log_loss / runs->forecasts.matches);
    us_page_table_end(out);
    us_page_note(out, "Each match was forecast, as a win, a draw or a loss, from earlier ones "
                      "alone. A lower log loss is better.");
    us_page_section_end(out);
}

bool us_rating_page(us_results *results, const us_ratings *ratings, const char *follow,
                    us_error *error) {
    const us_matches *matches = ratings->matches;
    const us_rating_run *runs = ratings->runs;
    us_words facts =
        us_phrase("%s, %s, rated by %s", us_counted((int)matches->count, "result").text,
                  us_counted((int)matches->name_count, "player").text,
                  us_rating_names[runs->settings.method]);
    us_text *out =
        us_results_begin_report(results, "Ratings", us_file_name(matches->path), facts.text, NULL);
    put_standings(out, ratings->order, (int)matches->name_count,
                  runs->settings.method != US_RATING_ELO);
    us_markup(out, "<section><div class=\"plots two\">");
    if (!put_histories(out, matches, runs->history, ratings->order, follow, error))
        return false;
    put_calibration(out, runs, ratings->count);
    us_markup(out, "</div>");
    us_page_section_end(out);
    put_forecasts(out, runs, ratings->count);
    us_page_end(out);
    return true;
}

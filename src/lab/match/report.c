#include "lab/match/report.h"

#include "lab/maths/statistics.h"
#include "lab/page/page.h"
#include "lab/page/plots/scatter_plot.h"
#include "lab/page/words.h"

static void answer(us_results *results, const us_match_series *series, const us_seating *seating) {
    int games = series->games;
    json_t *players = json_array();
    for (int i = 0; i < seating->count; i++) {
        us_interval interval = us_share_interval(series->wins[i], games);
        us_results_answer(results, "%.*s %s %d of %s: %s (95%% interval %s).",
                          US_QUOTED(seating->players[i]), seating->count > 1 ? "won" : "finished",
                          series->wins[i], us_counted(games, "game").text,
                          us_percent(series->wins[i] / (double)games).text,
                          us_percent_range(interval).text);
        if (series->forfeits[i] > 0 || series->missed[i] > 0)
            us_results_answer(results, "It forfeited %s, and missed %d of %s.",
                              us_counted(series->forfeits[i], "game").text, series->missed[i],
                              us_counted(series->turns[i], "turn").text);
        players = us_json_push(
            players, json_pack("{ss% si si si}", "name", seating->players[i].bytes,
                               seating->players[i].length, "wins", series->wins[i], "forfeits",
                               series->forfeits[i], "missed_turns", series->missed[i]));
    }
    if (series->wins[US_DRAWN] > 0)
        us_results_answer(results, "%s drawn.", us_counted(series->wins[US_DRAWN], "game").text);
    if (seating->count > 1)
        us_results_answer(results, "The mean score was %.1f to %.1f.", series->scores[0] / games,
                          series->scores[1] / games);
    us_results_answer(results, "On the game's own clock, one lasted %s on average.",
                      us_duration(series->seconds / games).text);
    us_results_summarise(results,
                         json_pack("{ss si so si so}", "game", seating->game, "games", games,
                                   "players", players, "draws", series->wins[US_DRAWN],
                                   "mean_seconds", us_json_number(series->seconds / games)));
}

void us_match_report(us_results *results, const us_match_series *series,
                     const us_seating *seating) {
    int games = series->games;
    answer(results, series, seating);
    us_text *out = us_results_begin_report(
        results, "Match", seating->game, "Every player here is a bot, and none is a person",
        "To watch the first game: understudy replay recordings.jsonl --run 1 -o game.html");
    us_markup(out, "<section><div class=\"plots two\">");
    us_scatter_plot(
        out, &(us_scatter){
                 "The first player's share so far", "Games", "Share won",
                 (us_series[]){{NULL, NULL, US_MARK_DOT, (us_point[]){{0, 0}, {0, 1}}, 2, NULL, 0},
                               {NULL, US_BOTS_COLOUR, games > 1 ? US_MARK_LINE : US_MARK_DOT,
                                series->shares, US_MIN(games, US_SHARES_PLOTTED), NULL, 0}},
                 2, NAN, true});
    us_markup(out, "</div>");
    us_page_section_end(out);
    us_page_end(out);
}

#include "lab/experiment/report.h"

#include "lab/page/page.h"
#include "lab/page/plots/scatter_plot.h"
#include "lab/page/words.h"
#include "lab/statistics/groups/section.h"
#include "lab/statistics/groups/table.h"
#include "lab/text/tables/csv.h"

#include <math.h>

enum { THIRDS = 3, OUTCOMES = US_LOSS + 1 };
static const char *const group_names[US_EXPERIMENT_GROUPS] = {"control", "treatment"};

/* Lists are by the outcome for the player. */
typedef struct tally {
    int games, of[OUTCOMES];
    double seconds[OUTCOMES];
} tally;

/* Of a group's players from `first` to before `end`. */
static tally tally_of(const us_experiment *e, int group, int first, int end) {
    const us_experiment_settings *s = e->settings;
    const us_experiment_game *games = e->games + (size_t)group * s->players * s->games;
    tally t = {0};
    for (size_t i = (size_t)first * s->games; i < (size_t)end * s->games; i++) {
        t.games++;
        t.of[games[i].outcome]++;
        t.seconds[games[i].outcome] += games[i].seconds;
    }
    return t;
}

static double share_won(tally t) {
    return t.games ? (double)t.of[US_WIN] / t.games : NAN;
}

static double mean_seconds(tally t, us_outcome outcome) {
    return t.of[outcome] ? t.seconds[outcome] / t.of[outcome] : INFINITY;
}

static double mean_game(tally t) {
    return (t.seconds[US_WIN] + t.seconds[US_DRAW] + t.seconds[US_LOSS]) / t.games;
}

static bool has_thirds(const us_experiment_settings *s) {
    return !s->player && s->players >= THIRDS;
}

static double share_of_third(const us_experiment *e, int group, int third) {
    int players = e->settings->players;
    return share_won(tally_of(e, group, third * players / THIRDS, (third + 1) * players / THIRDS));
}

/* Writes players.csv, and returns the columns that are tested. */
static json_t *put_players(const us_experiment *e, us_text *out) {
    const us_experiment_settings *s = e->settings;
    json_t *rows = json_pack("[[sss]]", "group", "share_won", "mean_seconds");
    us_text_put(out, "player,group,robot,speed,reaction,games,won,drawn,share_won,mean_seconds\n");
    for (int i = 0; i < US_EXPERIMENT_GROUPS * s->players; i++) {
        int group = i / s->players;
        tally t = tally_of(e, group, i % s->players, i % s->players + 1);
        const double figures[] = {e->players[i].speed, e->players[i].reaction, t.games,
                                  t.of[US_WIN],        t.of[US_DRAW],          share_won(t),
                                  mean_game(t)};
        us_text_print(out, "bot-%d,%s,", i + 1, group_names[group]);
        us_csv_put_name(out, s->robots[group]);
        for (int k = 0; k < US_COUNT(figures); k++) {
            us_text_put(out, ",");
            us_text_number(out, figures[k], 3);
        }
        us_text_put(out, "\n");
        rows = us_json_push(rows, json_pack("[soo]", group_names[group],
                                            json_sprintf("%.4f", share_won(t)),
                                            json_sprintf("%.2f", mean_game(t))));
    }
    return rows;
}

/* Says how a group fared, and returns the same as JSON. */
static json_t *answer_for(const us_experiment *e, int group, us_results *results) {
    const us_experiment_settings *s = e->settings;
    tally t = tally_of(e, group, 0, s->players);
    us_results_answer(results,
                      "Against %s, the scripts won %d of %s: %s. A game lasted %s on average.",
                      s->robots[group], t.of[US_WIN], us_counted(t.games, "game").text,
                      us_percent(share_won(t)).text, us_duration(mean_game(t)).text);
    json_t *thirds = json_array();
    for (int third = 0; has_thirds(s) && third < THIRDS; third++)
        thirds = us_json_push(thirds, us_json_number(share_of_third(e, group, third)));
    if (has_thirds(s))
        us_results_answer(results,
                          "The slowest third of them won %s, the middle %s and the quickest %s.",
                          us_percent(share_of_third(e, group, 0)).text,
                          us_percent(share_of_third(e, group, 1)).text,
                          us_percent(share_of_third(e, group, 2)).text);
    return json_pack("{ss ss si si si so so so}", "group", group_names[group], "robot",
                     s->robots[group], "games", t.games, "won", t.of[US_WIN], "drawn",
                     t.of[US_DRAW], "share_won", us_json_number(share_won(t)), "mean_seconds",
                     us_json_number(mean_game(t)), "share_won_by_third", thirds);
}

static void put_results(const us_experiment *e, us_text *out) {
    us_page_section(out, "Who won, and how soon");
    us_page_table(out, "",
                  "<Group|<Robot|Player won|Robot won|Drawn|Time for the player to win|Time for "
                  "the robot to win");
    us_page_rows(out);
    for (int group = 0; group < US_EXPERIMENT_GROUPS; group++) {
        tally t = tally_of(e, group, 0, e->settings->players);
        us_markup(out, "<tr><th>%s</th><td class=\"text\">%s</td><td>%d</td><td>%d</td><td>%d</td>",
                  group_names[group], e->settings->robots[group], t.of[US_WIN], t.of[US_LOSS],
                  t.of[US_DRAW]);
        us_page_time_cell(out, mean_seconds(t, US_WIN));
        us_page_time_cell(out, mean_seconds(t, US_LOSS));
        us_markup(out, "</tr>");
    }
    us_page_table_end(out);
    us_page_section_end(out);
}

/* Each point is a few players of like speed. */
static void put_evenness(const us_experiment *e, us_text *out) {
    enum { MOST_POINTS = 8, FEWEST_A_POINT = 4 };
    const us_experiment_settings *s = e->settings;
    int count = US_CLAMP(s->players / FEWEST_A_POINT, THIRDS, MOST_POINTS);
    us_point points[US_EXPERIMENT_GROUPS][MOST_POINTS];
    us_series series[US_EXPERIMENT_GROUPS + 1];
    for (int group = 0; group < US_EXPERIMENT_GROUPS; group++) {
        for (int i = 0; i < count; i++) {
            int first = i * s->players / count, end = (i + 1) * s->players / count;
            points[group][i] = (us_point){(e->players[first].speed + e->players[end - 1].speed) / 2,
                                          share_won(tally_of(e, group, first, end))};
        }
        series[group] = (us_series){
            s->robots[group], us_group_colour(group), US_MARK_LINE, points[group], count, NULL, 0};
    }
    const us_point bounds[] = {{points[0][0].x, 0}, {points[0][0].x, 1}};
    series[US_EXPERIMENT_GROUPS] = (us_series){.points = bounds, .count = 2};
    us_page_section(out, "Is the game even for everyone?");
    us_markup(out, "<div class=\"plots two\">");
    us_scatter_plot(out,
                    &(us_scatter){"A level line at 0.5 is an even game", "The player's speed (m/s)",
                                  "Share of games won", series, US_COUNT(series), NAN, false});
    us_markup(out, "</div>");
    us_page_section_end(out);
}

bool us_experiment_report(us_experiment *e, us_results *results, us_error *error) {
    const us_experiment_settings *s = e->settings;
    us_group_table table = {put_players(e, &results->files[US_TABLE_FILE]), 0};
    json_t *groups = json_array();
    for (int group = 0; group < US_EXPERIMENT_GROUPS; group++)
        groups = us_json_push(groups, answer_for(e, group, results));
    us_contrasts contrasts;
    us_group_choice choice = {"group", {group_names[1], group_names[0]}, NULL};
    bool ok = (table.rows || US_NO_MEMORY(error)) &&
              us_group_table_contrasts(&table, choice, &contrasts, &e->pool, error);
    for (int i = 0; ok && i < contrasts.count; i++) {
        us_text sentence = {0};
        us_put_contrast(&sentence, &contrasts, i);
        us_results_answer(results, "%s", us_text_string(&sentence));
        us_text_free(&sentence);
    }
    us_results_summarise(results, json_pack("{si so}", "players", s->players, "groups", groups));
    if (ok) {
        us_text *out = us_results_begin_report(
            results, "Experiment", "Two robots at towers",
            us_phrase("%s in each group, with %s each. All are scripts, and none is a person",
                      us_counted(s->players, "player").text, us_counted(s->games, "game").text)
                .text,
            "Scripts cannot say what they enjoyed. To ask people, serve "
            "examples/adaptive-robot.json.");
        put_results(e, out);
        if (has_thirds(s))
            put_evenness(e, out);
        us_page_section(out, "Do the groups differ?");
        us_contrasts_figures(out, &contrasts);
        us_page_section_end(out);
        us_page_end(out);
    }
    json_decref(table.rows);
    return ok;
}

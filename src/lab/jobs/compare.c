/* understudy compare: what an edit to a level changes. */
#include "lab/analysis/change.h"
#include "lab/jobs/playtest/playtest.h"
#include "lab/report/arrival_plot.h"
#include "lab/report/page.h"
#include "lab/report/plot.h"
#include "lab/report/replay.h"
#include "lab/report/words.h"

static const char *const labels[2] = {"Old", "New"};
static const char *const colours[2] = {US_GREY_COLOUR, US_BOTS_COLOUR};

typedef struct comparison {
    const us_playtest *playtest;
    const us_change *changes;
    int count;
} comparison;

static us_words name_of(const comparison *c, const us_change *change) {
    static const char *const names[] = {"Runs that finish",     "Median time",
                                        "Time for nine in ten", "Mean time",
                                        "Distance walked",      "Floor seen"};
    if (change->kind != US_CHANGE_TARGET_TIME)
        return us_words_of(names[change->kind]);
    const us_level *level = c->playtest->levels[1].site->level;
    return us_phrase("Search for %s", us_target_words(level, change->target[1]).text);
}

static bool is_share(const us_change *change) {
    return change->kind == US_CHANGE_FINISHED || change->kind == US_CHANGE_SEEN;
}

static us_words amount_of(const us_change *change, double value) {
    if (is_share(change))
        return us_percent(value);
    return change->kind == US_CHANGE_DISTANCE ? us_counted((int)lround(value), "cell")
                                              : us_duration(value);
}

/* A line for each real change, and one for the rest. */
static void put_answers(us_text *out, const comparison *c) {
    int real = 0;
    for (const us_change *change = c->changes; change < c->changes + c->count; change++) {
        if (!change->real)
            continue;
        real++;
        us_text_print(out, "%s: %s from %s to %s.\n", name_of(c, change).text,
                      change->value[1] > change->value[0] ? "up" : "down",
                      amount_of(change, change->value[0]).text,
                      amount_of(change, change->value[1]).text);
    }
    if (real < c->count)
        us_text_print(out, "%s figure changes by more than the noise of %s.\n",
                      real ? "No other" : "No", us_counted(c->playtest->request.runs, "run").text);
}

static void put_table(us_text *out, const comparison *c) {
    us_markup(out, "<h3>Figures</h3>");
    us_page_table(out, "", "|Old|New|Change|Interval|<");
    us_page_rows(out);
    for (const us_change *change = c->changes; change < c->changes + c->count; change++) {
        double scale = is_share(change) ? 100 : 1,
               difference = scale * (change->value[1] - change->value[0]);
        us_markup(out, "<tr><th>%s</th><td>%s</td><td>%s</td><td>%s%.1f %s</td><td>",
                  name_of(c, change).text, amount_of(change, change->value[0]).text,
                  amount_of(change, change->value[1]).text, difference >= 0.05 ? "+" : "",
                  difference,
                  is_share(change)                     ? "points"
                  : change->kind == US_CHANGE_DISTANCE ? "cells"
                                                       : "s");
        if (isfinite(change->interval.low))
            us_markup(out, "%.1f to %.1f", scale * change->interval.low,
                      scale * change->interval.high);
        us_markup(out, "</td><td class=\"text\"><span class=\"badge%s\">%s</span></td></tr>",
                  change->real ? " good" : "", change->real ? "beyond noise" : "within noise");
    }
    us_page_table_end(out);
    us_markup(out, "<p class=\"note\">Runs are paired by seed. The intervals all hold together 19 "
                   "times in 20. A run that misses a target counts as the time limit. Targets have "
                   "the new level&#39;s numbers.</p>");
}

static void put_maps(us_text *out, const us_level_result *levels) {
    const us_heat *heats[2] = {&levels[0].bots->tally->heat, &levels[1].bots->tally->heat};
    const us_grid *grids[2] = {&heats[0]->level->grid, &heats[1]->level->grid};
    us_markup(out, "<div class=\"pair\"><div><h3>Where the traffic moves</h3>");
    if (grids[0]->width == grids[1]->width && grids[0]->height == grids[1]->height)
        us_map_difference(out, (us_map){heats[1]->level, 1}, heats[0], heats[1]);
    else
        us_markup(
            out,
            "<p class=\"note\">The levels differ in size, so their cells cannot be matched.</p>");
    us_arrival_curve curves[2];
    for (int v = 0; v < 2; v++)
        curves[v] = (us_arrival_curve){labels[v], colours[v], &levels[v].bots->finish,
                                       levels[v].bots->tally->longest};
    us_markup(out, "</div><div><h3>Time to finish</h3>");
    us_arrival_plot(out, curves, 2);
    us_markup(out, "</div></div><h3>Where they pass</h3><div class=\"maps\">");
    for (int v = 0; v < 2; v++) {
        us_map map = {heats[v]->level, v};
        us_markup(out, "<figure><figcaption><b>%s</b> %s</figcaption>", labels[v],
                  levels[v].site->name);
        us_map_heat(out, map, heats[v], 0);
        us_markup(out, "</figure>");
    }
    us_markup(out, "</div>");
}

static void put_report(us_text *out, const comparison *c) {
    const us_playtest *playtest = c->playtest;
    const us_level_result *levels = playtest->levels;
    us_text facts = {0};
    us_text_print(&facts, "%s on each of %s and %s",
                  us_counted(playtest->request.runs, "bot run").text, levels[0].site->name,
                  levels[1].site->name);
    us_page_begin(out, "Comparison", "What the edit changes", us_text_string(&facts));
    us_text_free(&facts);
    us_markup(out, "<section class=\"answers\">");
    us_playtest_put_warnings(out, &playtest->levels[1]);
    us_text answers = {0};
    put_answers(&answers, c);
    us_page_list(out, &answers);
    us_text_free(&answers);
    us_playtest_put_checks(out, playtest);
    us_markup(out, "<p class=\"caveat\">%s %s</p></section>\n<section>",
              us_playtest_caveat(playtest), us_playtest_patience(playtest));
    const char *names[US_MOST_STYLES];
    for (int i = 0; i < playtest->lineup.count; i++)
        names[i] = playtest->lineup.parts[i].name;
    us_stage stages[2];
    for (int v = 0; v < 2; v++) {
        stages[v] = (us_stage){labels[v], {levels[v].site->level, v}, levels[v].bots->tally, names};
        us_map_define(out, stages[v].map);
    }
    put_maps(out, levels);
    put_table(out, c);
    us_markup(out, "<h3>Watch the same bots on both</h3>");
    us_replay_player(out, stages, 2);
    us_markup(out, "</section>\n");
    us_playtest_put_rules(out, playtest);
    us_page_end(out);
}

static json_t *changes_json(const comparison *c) {
    json_t *list = json_array();
    for (const us_change *change = c->changes; change < c->changes + c->count; change++) {
        json_t *json =
            json_pack("{ss so so s[oo] sb}", "figure", us_change_names[change->kind], "old",
                      us_json_number(change->value[0]), "new", us_json_number(change->value[1]),
                      "interval", us_json_number(change->interval.low),
                      us_json_number(change->interval.high), "beyond_noise", change->real);
        if (change->kind == US_CHANGE_TARGET_TIME)
            json = us_json_with(json, "targets",
                                json_pack("[ii]", change->target[0] + 1, change->target[1] + 1));
        list = us_json_push(list, json);
    }
    return list;
}

static bool write_comparison(us_playtest *playtest, us_text *report, json_t **summary,
                             us_text *digest, us_error *error) {
    us_version versions[2];
    for (int v = 0; v < 2; v++)
        versions[v] = (us_version){playtest->levels[v].bots->tally, &playtest->levels[v].census};
    comparison c = {.playtest = playtest};
    c.changes = us_changes_between(versions, &c.count, &playtest->material.pool, error);
    if (!c.changes)
        return false;
    put_report(report, &c);
    *summary = us_json_with(us_playtest_json(playtest), "changes", changes_json(&c));
    put_answers(digest, &c);
    return true;
}

bool us_compare_job(const us_request *request, us_error *error) {
    us_request of_versions = *request;
    of_versions.versions = true;
    return us_playtest_take_steps(&of_versions, write_comparison, error);
}

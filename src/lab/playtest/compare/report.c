/* A comparison's report.html. */
#include "lab/check/report.h"
#include "lab/page/page.h"
#include "lab/playtest/compare/comparison.h"
#include "lab/playtest/compare/difference_map.h"
#include "lab/playtest/report/arrival_plot.h"
#include "lab/playtest/report/replay.h"
#include "lab/playtest/report/report.h"

static const char *const colours[2] = {US_GREY_COLOUR, US_BOTS_COLOUR};

static void put_row(us_text *out, const us_comparison *c, const us_change *change) {
    bool share = us_change_is_share(change);
    double scale = share ? 100 : 1, difference = scale * (change->value[1] - change->value[0]);
    us_markup(out, "<tr><th>%s</th><td>%s</td><td>%s</td><td>", us_change_words(c, change).text,
              us_change_amount(c, change, 0).text, us_change_amount(c, change, 1).text);
    if (isfinite(difference))
        us_markup(out, "%s%.1f %s", difference >= 0.05 ? "+" : "", difference,
                  share ? "points"
                  : change->kind == US_CHANGE_DISTANCE
                      ? us_phrase("%ss", us_length_unit(c->levels[US_AFTER].entry->level)).text
                      : "s");
    us_markup(out, "</td><td>");
    if (isfinite(change->interval.low))
        us_markup(out, "%.1f to %.1f", scale * change->interval.low, scale * change->interval.high);
    us_markup(out, "</td><td class=\"text\">");
    if (change->real || isfinite(difference))
        us_markup(out, "<span class=\"badge%s\">%s</span>", change->real ? " marked" : "",
                  change->real ? "beyond noise" : "within noise");
    us_markup(out, "</td></tr>");
}

static void put_table(us_text *out, const us_comparison *c) {
    us_markup(out, "<h3>Figures</h3>");
    us_page_table(out, "", "|Old|New|Change|Interval|<");
    us_page_rows(out);
    for (const us_change *change = c->changes; change < c->changes + c->count; change++)
        put_row(out, c, change);
    us_page_table_end(out);
    us_markup(out,
              "<p class=\"note\">Runs are paired by seed. The intervals all hold together 19 times "
              "in 20. In a mean time or a search, a run that fails counts as the time limit. Floor "
              "seen is a share of what can be reached in that version.%s</p>",
              c->renumbered
                  ? " Targets, exits and keys keep the numbers that they had in the old version."
                  : "");
}

/* A scene's plans have only what can be reached, so floor that the edit took is on the old one's.
 */
static bool needs_old_plans(const us_batch_level *levels, const us_edit *edit) {
    return levels[US_BEFORE].entry->level->scene &&
           (edit->off_the_new ||
            edit->patches[US_SEALED].area + edit->patches[US_WALLED].area >= edit->least_room);
}

static void put_maps(us_text *out, const us_batch_level *levels, const us_edit *edit) {
    us_map_legend(out, levels[US_AFTER].map);
    us_markup(out, "<div class=\"pair\"><div><h3>Where the traffic moves</h3>");
    if (edit->overlay.alike)
        us_map_difference(out, levels, US_AFTER, edit);
    else
        us_markup(out, "<p class=\"note\">The two have too little floor in common to be laid on "
                       "each other.</p>");
    if (edit->overlay.alike && needs_old_plans(levels, edit)) {
        us_markup(out, "</div><div><h3>The same, on the old version's plans</h3>");
        us_map_difference(out, levels, US_BEFORE, edit);
        us_markup(out, "</div></div><div class=\"pair alone\"><div>");
    } else {
        us_markup(out, "</div><div>");
    }
    us_arrival_curve curves[2];
    for (int v = 0; v < 2; v++)
        curves[v] = (us_arrival_curve){us_version_labels[v], colours[v], levels[v].result->figures};
    us_markup(out, "<h3>Time to finish</h3>");
    us_arrival_plot(out, curves, 2);
    us_markup(out, "</div></div><h3>Where they pass</h3><div class=\"maps\">");
    for (int v = 0; v < 2; v++) {
        us_markup(out, "<figure><figcaption><b>%s</b> %s</figcaption>", us_version_labels[v],
                  levels[v].entry->name);
        us_map_heat(out, levels[v].map, levels[v].result->heat, 0);
        us_markup(out, "</figure>");
    }
    us_markup(out, "</div>");
}

static void put_forecasts(us_text *out, const us_batch_level *levels) {
    if (!levels->forecast)
        return;
    for (int v = US_BEFORE; v <= US_AFTER; v++) {
        us_markup(out, "<h2>%s: %s</h2>", us_version_labels[v], levels[v].entry->name);
        us_batch_put_forecast(out, &levels[v]);
    }
    us_markup(out, "<h2>The edit, and what it changes for the bots</h2>");
}

void us_comparison_put_report(us_text *out, const us_batch *batch, const us_comparison *c) {
    const us_batch_level *levels = batch->levels;
    us_text facts = {0};
    us_text_print(&facts, "%s on each of %s and %s",
                  us_counted(levels->result->runs_played, "bot run").text, levels[0].entry->name,
                  levels[1].entry->name);
    us_page_begin(out, "Comparison", "What the edit changes", us_text_string(&facts));
    us_text_free(&facts);
    us_markup(out, "<section class=\"answers\">");
    us_page_warnings(out, NULL, &batch->warnings);
    for (int v = 1; v >= 0; v--) {
        us_page_warnings(out, us_version_labels[v], &levels[v].fault);
        us_page_warnings(out, us_version_labels[v], &levels[v].warnings);
    }
    put_forecasts(out, levels);
    us_text answers = {0};
    us_comparison_put_answers(&answers, c);
    us_page_list(out, &answers);
    us_text_free(&answers);
    us_batch_put_checks(out, batch);
    us_markup(out, "<p class=\"caveat\">%s %s</p></section>\n<section>",
              us_batch_caveat(batch).text, us_batch_patience(batch));
    const char *names[US_MOST_PERSONAS];
    for (int i = 0; i < levels->result->persona_count; i++)
        names[i] = levels->result->personas[i]->name;
    us_stage stages[2];
    for (int v = 0; v < 2; v++) {
        stages[v] = (us_stage){us_version_labels[v], levels[v].map, &levels[v].bot_replays, names};
        us_map_define_reached(out, levels[v].map, levels[v].reached);
    }
    put_maps(out, levels, &c->edit);
    put_table(out, c);
    us_markup(out, "<h3>Watch the same bots on both</h3>");
    us_replay_player(out, stages, 2);
    for (int v = US_AFTER; v >= US_BEFORE; v--) {
        us_markup(out, "<h3>%s: proved with no bots</h3>", us_version_labels[v]);
        us_put_proof_section(out, levels[v].map, levels[v].result->proof);
    }
    us_markup(out, "</section>\n");
    us_batch_put_rules(out, batch);
    us_page_end(out);
}

#include "lab/styles/report/sections.h"

#include "lab/levels/maps/level_map.h"
#include "lab/page/page.h"
#include "lab/page/plots/plot.h"
#include "lab/page/words.h"
#include "lab/statistics/clusters/plots.h"

void us_style_card_begin(us_text *out, const us_style_findings *findings, int style) {
    const us_dataset *dataset = findings->dataset;
    const us_style *s = &dataset->styles->styles[style];
    const us_style_description *description = &findings->descriptions[style];
    us_markup(out, "<article class=\"card\" style=\"--colour:%s\"><div><h3>%d. %s</h3>",
              us_group_colour(style), style + 1, description->name);
    us_page_note(out, "%s, %s &middot; stability %.2f <span class=\"badge%s\">%s</span>",
                 us_counted(s->size, "run").text,
                 us_percent((double)s->size / dataset->run_count).text, s->stability,
                 s->clear ? " good" : "", us_style_standing(dataset, style));
    us_markup(out, "<ul>");
    for (int i = 0; i < description->trait_count; i++)
        us_markup(out, "<li>%s</li>", description->traits[i]);
    us_markup(out, "</ul>");
}

void us_style_typical_run(us_text *out, const us_style_findings *findings, int style) {
    const us_dataset *dataset = findings->dataset;
    int typical = dataset->styles->styles[style].typical, entry = dataset->level_of_run[typical];
    const us_run *run = &dataset->runs[typical];
    us_map_path_figure(out, (us_map){dataset->levels[entry].level, .id = entry}, &run->path,
                       us_group_colour(style));
    us_markup(out, "Most typical: %s on %s, %s</figcaption></figure>", run->player, run->level,
              us_duration(us_path_duration(&run->path)).text);
}

void us_style_method(us_text *out, const us_style_findings *findings) {
    const us_dataset *dataset = findings->dataset;
    const us_style_settings *settings = &dataset->settings;
    const us_grouping *grouping = dataset->styles->grouping;
    us_markup(out, "<h3>How the runs were grouped</h3>");
    if (dataset->run_count > 2) {
        us_dendrogram(out, grouping, findings->clustered_names, "runs");
        us_cut_plots(out, grouping);
    }
    us_markup(out, "<p class=\"note\">Runs are sampled every %.3f %s, ", settings->sampling.every,
              settings->sampling.by == US_BY_TIME                      ? "s"
              : dataset->levels[dataset->level_of_run[0]].level->scene ? "units"
              : settings->sampling.every == 1                          ? "cell"
                                                                       : "cells");
    if (settings->by_metric)
        us_markup(out, "and their %s paths are compared by %s. The most typical is the clustroid.",
                  settings->paths == US_PATHS_VORONOI ? "Voronoi" : "raw",
                  us_metric_names[settings->metric.kind]);
    else
        us_markup(out,
                  "measured on the level&#39;s Voronoi points (features &ldquo;%s&rdquo;), and "
                  "set against the others on their level.",
                  dataset->list.text);
    us_markup(out,
              " They are joined by %s linkage, and the tree is cut %s. Stability is how fully a "
              "group is found again in %d resamples, from 0 to 1.",
              us_linkage_names[grouping->settings.linkage], us_cut_words(grouping), US_RESAMPLES);
    if (!isnan(dataset->level_agreement))
        us_markup(out,
                  " Group and level agree with an adjusted Rand index of %.3f, where 0 is chance "
                  "and 1 would mean that the groups are only the levels.",
                  dataset->level_agreement);
    us_markup(out, "</p>\n");
}

void us_style_mix(us_text *out, const us_style_findings *findings, const int *runs_in) {
    us_markup(out, "<span class=\"mix\">");
    for (int style = 0; style < findings->dataset->styles->count; style++)
        if (runs_in[style] > 0)
            us_markup(out, "<i style=\"flex:%d;background:%s\" title=\"%s: %d\"></i>",
                      runs_in[style], us_group_colour(style), findings->descriptions[style].name,
                      runs_in[style]);
    us_markup(out, "</span>");
}

static void put_player(us_text *out, const us_style_findings *findings, const us_habit *habit) {
    us_markup(out, "<tr><th>%s</th><td>%d</td><td>%d</td><td class=\"text\">%s</td><td>%s</td><td>",
              habit->player, habit->runs, habit->levels,
              findings->descriptions[habit->main_style].name,
              us_percent((double)habit->runs_in[habit->main_style] / habit->runs).text);
    us_style_mix(out, findings, habit->runs_in);
    us_markup(out, "</td></tr>");
}

void us_style_players(us_text *out, const us_style_findings *findings) {
    enum { MOST_UNFOLDED = 15, MOST_LISTED = 500 };
    const us_habits *habits = &findings->habits;
    us_markup(out, "<details%s><summary>Each player&#39;s style across levels (%s)</summary>",
              habits->count <= MOST_UNFOLDED ? " open" : "",
              us_counted(habits->count, "player").text);
    us_markup(out, "<p class=\"legend\">");
    for (int style = 0; style < findings->dataset->styles->count; style++)
        us_plot_key(out, us_group_colour(style), findings->descriptions[style].name);
    us_markup(out, "</p>");
    us_page_table(out, "", "Player|Runs|Levels|<Main style|Runs in it|<All their runs");
    us_page_rows(out);
    for (int i = 0; i < US_MIN(habits->count, MOST_LISTED); i++)
        put_player(out, findings, &habits->players[i]);
    us_page_table_end(out);
    if (habits->count > MOST_LISTED)
        us_page_note(out,
                     "The first %d; <code>understudy styles</code> writes them all to players.csv.",
                     MOST_LISTED);
    us_markup(out, "</details>\n");
}

#include "lab/jobs/styles/sections.h"

#include "lab/report/cluster_plots.h"
#include "lab/report/level_map.h"
#include "lab/report/page.h"
#include "lab/report/plot.h"
#include "lab/report/words.h"

void us_style_card_begin(us_text *out, const us_style_findings *findings, int style) {
    const us_study *study = findings->study;
    const us_style *s = &study->styles->styles[style];
    const us_portrait *portrait = &findings->portraits[style];
    us_markup(
        out,
        "<article class=\"card\" style=\"--colour:%s\"><div><h3>%s</h3><p class=\"note\">%s, %s "
        "&middot; stability %.2f <span class=\"badge%s\">%s</span></p><ul>",
        us_group_colour(style), portrait->name, us_counted(s->size, "run").text,
        us_percent((double)s->size / study->run_count).text, s->stability, s->clear ? " good" : "",
        us_style_standing(study, style));
    for (int i = 0; i < portrait->trait_count; i++)
        us_markup(out, "<li>%s</li>", portrait->traits[i]);
    us_markup(out, "</ul>");
}

void us_style_typical_run(us_text *out, const us_style_findings *findings, int style) {
    const us_study *study = findings->study;
    int typical = study->styles->styles[style].typical, site = study->site_of_run[typical];
    const us_run *run = &study->runs[typical];
    us_map map = {study->sites[site].level, site};
    us_markup(out, "<figure>");
    us_map_begin(out, map, "The style's most typical run");
    us_map_path(out, &run->path, us_group_colour(style));
    us_map_end(out, map);
    us_markup(out, "<figcaption>Most typical: %s on %s, %s</figcaption></figure>", run->player,
              run->level, us_duration(us_path_duration(&run->path)).text);
}

void us_style_method(us_text *out, const us_style_findings *findings) {
    const us_study *study = findings->study;
    us_markup(out, "<h3>How the runs were grouped</h3><div class=\"pair wide\"><figure>");
    us_dendrogram(out, study->styles, study->runs);
    us_markup(out, "<figcaption>Like runs join low in the tree. The dashed line cuts it into "
                   "groups.</figcaption></figure><figure>");
    us_knee_plot(out, study->styles);
    us_sampling sampling = study->settings.sampling;
    us_markup(out,
              "</figure></div><p class=\"note\">Runs are sampled every %.3f %s, measured on the "
              "level&#39;s Voronoi points (feature set &ldquo;%s&rdquo;), set against the others "
              "on their level, and joined by average linkage. The number of groups %s. Stability "
              "is how fully a group is found again in %d resamples, from 0 to 1.",
              sampling.every,
              sampling.by == US_BY_TIME ? "s"
              : sampling.every == 1     ? "cell"
                                        : "cells",
              us_feature_set_names[study->settings.features],
              study->settings.styles                      ? "was given"
              : study->run_count < US_LEAST_RUNS_TO_SPLIT ? "is one, with so few runs"
                                                          : "is the knee of the curves",
              US_RESAMPLES);
    if (!isnan(study->level_agreement))
        us_markup(out,
                  " Group and level agree with an adjusted Rand index of %.3f, where 0 is chance "
                  "and 1 would mean that the groups are only the levels.",
                  study->level_agreement);
    us_markup(out, "</p>\n");
}

static void put_player(us_text *out, const us_style_findings *findings, const us_habit *habit) {
    us_markup(out,
              "<tr><th>%s</th><td>%d</td><td>%d</td><td class=\"text\">%s</td><td>%s</td>"
              "<td><span class=\"mix\">",
              habit->player, habit->runs, habit->levels,
              findings->portraits[habit->main_style].name,
              us_percent((double)habit->runs_in[habit->main_style] / habit->runs).text);
    for (int style = 0; style < findings->study->styles->count; style++)
        if (habit->runs_in[style] > 0)
            us_markup(out, "<i style=\"flex:%d;background:%s\" title=\"%s: %d\"></i>",
                      habit->runs_in[style], us_group_colour(style),
                      findings->portraits[style].name, habit->runs_in[style]);
    us_markup(out, "</span></td></tr>");
}

void us_style_players(us_text *out, const us_style_findings *findings) {
    enum { MOST_UNFOLDED = 15, MOST_LISTED = 500 };
    const us_habits *habits = &findings->habits;
    us_markup(out, "<details%s><summary>Each player&#39;s style across levels (%s)</summary>",
              habits->count <= MOST_UNFOLDED ? " open" : "",
              us_counted(habits->count, "player").text);
    us_markup(out, "<p class=\"legend\">");
    for (int style = 0; style < findings->study->styles->count; style++)
        us_plot_key(out, us_group_colour(style), findings->portraits[style].name);
    us_markup(out, "</p><div class=\"table\"><table><thead><tr><th>Player</th><th>Runs</th>"
                   "<th>Levels</th><th class=\"text\">Main style</th><th>Runs in it</th>"
                   "<th class=\"text\">All their runs</th></tr></thead><tbody>");
    for (int i = 0; i < US_MIN(habits->count, MOST_LISTED); i++)
        put_player(out, findings, &habits->players[i]);
    us_markup(out, "</tbody></table></div>");
    if (habits->count > MOST_LISTED)
        us_markup(out,
                  "<p class=\"note\">The first %d; <code>understudy styles</code> writes them "
                  "all to players.csv.</p>",
                  MOST_LISTED);
    us_markup(out, "</details>\n");
}

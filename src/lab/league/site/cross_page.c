/* Every bot against every other. */
#include "lab/league/league.h"
#include "lab/page/page.h"
#include "lab/page/plots/plot.h"
#include "runtime/base/maths.h"

/* Past this many bots, a cell has no room for its score. */
enum { MOST_WITH_SCORES = 20 };

static void put_cell(const us_league *l, us_text *out, const us_placing *own,
                     const us_placing *other) {
    us_form form = {0}, theirs = {0};
    us_form_add_pair(&form, &l->fixtures, own->bot, other->bot, INT32_MAX);
    us_form_add_pair(&theirs, &l->fixtures, other->bot, own->bot, INT32_MAX);
    const char *kind = form.points > theirs.points   ? "won"
                       : form.points < theirs.points ? "lost"
                                                     : "level";
    if (form.played == 0)
        us_markup(out, "<td>");
    else if (l->bot_count <= MOST_WITH_SCORES)
        us_markup(out, "<td class=%s>%.0f&ndash;%.0f", kind, form.scored, form.conceded);
    else
        us_markup(out, "<td class=%s title=\"%.0f&ndash;%.0f against rank %d\">", kind, form.scored,
                  form.conceded, other->rank);
}

void us_league_put_cross_table(const us_league *l, us_text *out) {
    bool dense = l->bot_count > MOST_WITH_SCORES;
    us_page_begin(out, "League", "Cross table",
                  dense ? "How each bot fared against each other, over both sides. Point at a cell "
                          "for the goals."
                        : "Each row is a bot's goals against each other bot, over both sides. The "
                          "columns are in the order of the rows.");
    us_markup(out,
              "<p><a href=\"index.html\">Back to the ladder</a></p><section><p class=\"legend\">");
    us_plot_key(out, "#8fc1e8", "The row took more points");
    us_plot_key(out, "#dfe3e8", "Level");
    us_plot_key(out, "#f3b98a", "Fewer");
    us_markup(out,
              "</p><div class=\"table\"><table class=\"cross%s\"><thead><tr><th>Against rank</th>",
              dense ? " dense" : "");
    for (int i = 0; i < l->bot_count; i += dense ? 10 : 1)
        us_markup(out, "<th colspan=\"%d\" title=\"%s\">%d</th>",
                  dense ? US_MIN(10, l->bot_count - i) : 1, l->bots[l->standings[i].bot]->shown,
                  l->standings[i].rank);
    us_markup(out, "</tr></thead><tbody>\n");
    for (const us_placing *own = l->standings; own < l->standings + l->bot_count; own++) {
        us_markup(out, "<tr><th>%d <a href=\"players/%s\">%s</a></th>", own->rank,
                  l->bots[own->bot]->page, l->bots[own->bot]->shown);
        for (int other = 0; other < l->bot_count; other++)
            put_cell(l, out, own, &l->standings[other]);
        us_markup(out, "</tr>\n");
    }
    us_markup(out, "</tbody></table></div></section>\n");
    us_page_end(out);
}

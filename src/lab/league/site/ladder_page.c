/* The site's front page. */
#include "lab/league/league.h"
#include "lab/page/page.h"
#include "lab/page/plots/scatter_plot.h"
#include "lab/page/words.h"
#include "lab/text/settings.h"

enum { NIGHTS_LISTED = 5, LEADERS_PLOTTED = 6 };

static const json_t *tonight_of(const us_league *l) {
    const json_t *history = l->bots[0]->history;
    return json_array_get(history, json_array_size(history) - 1);
}

static void put_earlier_ranks(us_text *out, const us_member *member) {
    int count = (int)json_array_size(member->history), first = US_MAX(count - 1 - NIGHTS_LISTED, 0);
    us_markup(out, "<td class=\"past\">");
    for (int i = first; i < count - 1; i++)
        us_markup(out, i > first ? ", %d" : "%d",
                  (int)us_whole(json_array_get(member->history, i), "rank"));
    us_markup(out, "</td>");
}

/* `span` holds every bot's interval. */
static void put_row(const us_league *l, us_text *out, const us_placing *own, const double *span,
                    int tonight) {
    const us_member *member = l->bots[own->bot];
    const us_form *form = &own->form;
    double scale = 100 / (span[1] - span[0]);
    if (own->division && (own == l->standings || own[-1].division != own->division))
        us_markup(out, "<tr class=\"division\"><th colspan=\"20\">Division %d</th></tr>",
                  own->division);
    us_markup(out, "<tr><th>%d</th><td class=\"text\"><a href=\"players/%s\">%s</a>", own->rank,
              member->page, member->shown);
    if (!member->handed_in)
        us_markup(out, " <span class=\"badge\">built in</span>");
    if (own->moved)
        us_markup(out, " <span class=\"badge %s\">%s</span>", own->moved > 0 ? "good" : "bad",
                  own->moved > 0 ? "promoted" : "relegated");
    us_markup(out,
              "</td><td>%.0f &plusmn; %.0f</td><td><div class=\"interval\"><i "
              "style=\"left:%.1f%%;width:%.1f%%\"></i></div></td>",
              own->rating, 2 * own->sigma, scale * (own->rating - 2 * own->sigma - span[0]),
              scale * 4 * own->sigma);
    if (l->schedule.kind <= US_DIVISIONS)
        us_markup(out, "<td><b>%d</b></td>", form->points);
    us_markup(out, "<td>%d</td><td>%d</td><td>%d</td><td>%d</td><td>%.0f&ndash;%.0f</td>",
              form->wins, form->draws, form->losses, form->forfeits, form->scored, form->conceded);
    if (tonight > 1)
        put_earlier_ranks(out, member);
    us_markup(out, "</tr>\n");
}

static void put_table(const us_league *l, us_text *out, int tonight) {
    static const char *const orders[] = {
        "By points: 3 for a win and 1 for a draw. Then by goals.",
        "By points in each division's last season. Its two best then go up, its two worst down.",
        "Nobody has beaten the bot just above it, over both sides.", "By rating."};
    double span[] = {1499, 1501};
    for (const us_placing *own = l->standings; own < l->standings + l->bot_count; own++) {
        span[0] = fmin(span[0], own->rating - 2 * own->sigma);
        span[1] = fmax(span[1], own->rating + 2 * own->sigma);
    }
    us_markup(
        out,
        "<section><h2>The ladder</h2><p class=\"note\">%s A rating comes with its 95%% interval; a "
        "lead of 200 expects about three wins in four. <a href=\"cross.html\">Cross table</a> "
        "&middot; <a href=\"standings.csv\">standings.csv</a></p>",
        orders[l->fixtures.cut_short ? US_BY_RATING : l->schedule.kind]);
    us_page_table(out, "", "Rank|<Bot|Rating|");
    if (l->schedule.kind <= US_DIVISIONS)
        us_page_headings(out, "Points");
    us_page_headings(out, "Won|Drawn|Lost|Forfeits|Goals");
    if (tonight > 1)
        us_page_headings(out, "Earlier ranks, latest last");
    us_page_rows(out);
    us_markup(out, "\n");
    for (int i = 0; i < l->bot_count; i++)
        put_row(l, out, &l->standings[i], span, tonight);
    for (const us_member *member = l->members; member < l->members + l->member_count; member++)
        if (!member->standing)
            us_markup(out,
                      "<tr><th></th><td class=\"text\" colspan=\"20\"><a "
                      "href=\"players/%s\">%s</a> <span class=\"badge bad\">did not "
                      "play</span></td></tr>\n",
                      member->page, member->shown);
    us_page_table_end(out);
    us_markup(out, "</section>\n");
}

static us_series series_of(const us_member *member, const char *colour, bool named, us_pool *pool) {
    size_t count = json_array_size(member->history);
    us_point *points = US_NEW(pool, us_point, count, NULL);
    for (size_t i = 0; points && i < count; i++) {
        const json_t *row = json_array_get(member->history, i);
        points[i] =
            (us_point){(double)us_whole(row, "number"), us_json_get_number(row, "rating", 0)};
    }
    return (us_series){named ? member->shown : NULL,
                       colour,
                       count > 1 ? US_MARK_LINE : US_MARK_DOT,
                       points,
                       points ? (int64_t)count : 0,
                       NULL,
                       0};
}

/* On the front page the rest lie in grey behind the leaders. */
void us_league_put_history(const us_league *l, us_text *out, const us_member *only) {
    us_pool pool = {0};
    int count = only ? 1 : l->bot_count;
    us_series *series = US_NEW(&pool, us_series, count, NULL);
    out->failed |= !series;
    for (int i = 0; series && i < count; i++) {
        int leaders = US_MIN(count, LEADERS_PLOTTED);
        series[(i + count - leaders) % count] =
            series_of(only ? only : l->bots[l->standings[i].bot],
                      i < leaders ? us_group_colour(i) : "#e3e7eb", !only && i < leaders, &pool);
    }
    if (series)
        us_scatter_plot(out, &(us_scatter){"Rating, night by night", "Night",
                                           "Rating; 1500 is the night's mean", series, count, NAN,
                                           true});
    us_pool_free(&pool);
}

void us_league_put_ladder(us_league *l) {
    int tonight = (int)us_whole(tonight_of(l), "number");
    us_words facts = us_phrase("Night %d, %s. Every player here is a bot.", tonight,
                               us_json_get_text(tonight_of(l), "date"));
    us_text *out = us_results_begin_report(&l->results, "League",
                                           us_capitalised(us_words_of(l->options->game)).text,
                                           facts.text, NULL);
    put_table(l, out, tonight);
    us_markup(out, "<section class=\"pair\">");
    if (tonight > 1)
        us_league_put_history(l, out, NULL);
    us_markup(out, "<div><h2>Terms</h2><p class=\"note\">To play at home as the league does, "
                   "give these rules in a file, and these limits.</p>");
    us_text terms = {0};
    us_json_write(&terms, json_incref(json_object_get(l->scene, "rules")), false);
    us_markup(out, "<p><code>%s</code></p>", us_text_string(&terms));
    us_text_clear(&terms);
    us_settings_put_changes(&terms, &us_limit_fields, &l->options->sandbox.limits);
    us_markup(out, "<p><code>%s%s</code></p></div></section>\n",
              terms.length ? us_spelled(&l->work, US_PARAM "limits ").message
                           : "The usual limits: understudy help limits",
              us_text_string(&terms));
    us_text_free(&terms);
    us_page_end(out);
}

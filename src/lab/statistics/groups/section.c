#include "lab/statistics/groups/section.h"

#include "lab/page/page.h"
#include "lab/page/plots/box_plot.h"
#include "lab/page/words.h"
#include "runtime/base/maths.h"

enum { MOST_PLOTTED = 30 };

const char *us_rank_method(const us_rank_test *test) {
    return test->exact ? "exact" : "normal with tie and continuity corrections";
}

void us_put_contrast(us_text *out, const us_contrasts *contrasts, int index) {
    const us_contrast *c = &contrasts->of[index];
    const us_rank_test *t = &c->test;
    int high = t->effect < 0.5;
    us_interval pairs =
        high ? (us_interval){1 - t->interval.high, 1 - t->interval.low} : t->interval;
    us_text_print(
        out,
        "%.80s: %s. \u201c%.60s\u201d is above \u201c%.60s\u201d in %s of pairs (%s), with U = ",
        c->measure, c->adjusted_p < 0.05 ? "the groups differ" : "no clear difference",
        contrasts->names[high], contrasts->names[!high],
        us_percent(high ? 1 - t->effect : t->effect).text, us_percent_range(pairs).text);
    us_text_number(out, t->u, 1);
    us_text_print(out, " and p = %.3g (%s)", t->p, us_rank_method(t));
    if (contrasts->count > 1)
        us_text_print(out, ", or %.3g allowing for all %d tests", c->adjusted_p, contrasts->count);
    us_text_put(out, ".");
}

static void put_row(us_text *out, const us_contrast *c) {
    us_markup(out, "<tr><th class=\"wrapped\">%s</th>", c->measure);
    for (int g = 0; g < 2; g++) {
        us_markup(out, "<td>");
        us_text_figure(out, c->groups[g].quartiles[1], 4);
        us_markup(out, "<small>of %d</small></td>", c->groups[g].count);
    }
    us_markup(out, "<td>%s<small>%s</small></td><td>%.1f</td>", us_percent(c->test.effect).text,
              us_percent_range(c->test.interval).text, c->test.u);
    us_text_print(out, "<td>%.2g<small>%s</small></td><td>%.2g</td></tr>", c->test.p,
                  c->test.exact ? "exact" : "normal", c->adjusted_p);
}

void us_contrasts_figures(us_text *out, const us_contrasts *contrasts) {
    const char *const *names = contrasts->names;
    us_page_table(out, "", "Measure");
    us_markup(out,
              "<th>Median of %s</th><th>Median of %s</th><th>Pairs in which %s is "
              "higher</th><th>U</th><th>p</th><th>p, allowing for all the tests</th>",
              names[0], names[1], names[0]);
    us_page_rows(out);
    for (int i = 0; i < contrasts->count; i++)
        put_row(out, &contrasts->of[i]);
    us_page_table_end(out);
    us_page_note(out, "Mann-Whitney U, two-sided, with Holm&#39;s adjustment. The share of pairs "
                      "is the common-language effect size, with its 95%% interval; a tie counts "
                      "half, and 50%% is no difference.");
    us_markup(out, "<div class=\"plots\">");
    for (const us_contrast *c = contrasts->of;
         c < contrasts->of + US_MIN(contrasts->count, MOST_PLOTTED); c++) {
        const us_box_column columns[] = {{names[0], us_group_colour(0), c->groups[0]},
                                         {names[1], us_group_colour(1), c->groups[1]}};
        us_page_figure(out, c->measure);
        us_box_plot(
            out, &(us_boxes){"Value", contrasts->by ? contrasts->by : "Column", columns, 2, false});
        us_markup(out, "</figure>");
    }
    us_markup(out, "</div>");
}

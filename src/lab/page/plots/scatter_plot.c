#include "lab/page/plots/scatter_plot.h"

#include "lab/page/page.h"

#include <math.h>

enum { MOST_DRAWN = 3000 };

static bool is_shown(const us_series *s, int i) {
    return (!s->groups || s->groups[i] == s->group) && isfinite(s->points[i].x) &&
           isfinite(s->points[i].y);
}

/* Each mark is a stroke of no length with a round end, which takes a fifth of a circle's bytes. */
static void put_series(us_text *out, const us_plot *plot, const us_series *s) {
    static const char *const classes[] = {"dots", "rings", "specks", "curve"};
    int step = s->count / MOST_DRAWN + 1, drawn = 0;
    us_markup(out, "<path class=\"%s%s\" stroke=\"%s\" d=\"", classes[s->mark],
              s->count > 600 ? " many" : "", s->colour);
    for (int i = 0, met = 0; i < s->count; i++) {
        if (!is_shown(s, i) || met++ % step != 0)
            continue;
        double x = us_plot_x(plot, s->points[i].x), y = us_plot_y(plot, s->points[i].y);
        if (s->mark == US_MARK_LINE)
            us_markup(out, "%s%.1f %.1f", drawn++ ? "L" : "M", x, y);
        else if (s->mark == US_MARK_RING)
            us_markup(out, "M%.1f %.1fl3 3-3 3-3-3z", x, y - 3);
        else
            us_markup(out, "M%.1f %.1fh0", x, y);
    }
    us_markup(out, "\"/>");
}

void us_scatter_plot(us_text *out, const us_scatter *scatter) {
    us_plot plot = {scatter->title,           420, 310, us_axis_for(scatter->across),
                    us_axis_for(scatter->up), 0};
    plot.x.kind = scatter->counted ? US_AXIS_COUNT : US_AXIS_NUMBER;
    const us_series *end = scatter->series + scatter->count;
    for (const us_series *s = scatter->series; s < end; s++)
        for (int i = 0; i < s->count; i++)
            if (is_shown(s, i)) {
                us_axis_show(&plot.x, s->points[i].x);
                us_axis_show(&plot.y, s->points[i].y);
            }
    us_axis_show(&plot.x, scatter->marked);
    us_page_figure(out, scatter->title);
    us_plot_begin(out, &plot);
    for (const us_series *s = scatter->series; s < end; s++)
        if (s->colour)
            put_series(out, &plot, s);
    if (isfinite(scatter->marked))
        us_markup(out, "<path class=\"cut\" d=\"M%.1f %.1fV%.1f\"/>",
                  us_plot_x(&plot, scatter->marked), us_plot_y(&plot, plot.y.least),
                  us_plot_y(&plot, plot.y.most));
    us_plot_end(out);
    us_markup(out, "<p class=\"legend\">");
    for (const us_series *s = scatter->series; s < end; s++)
        if (s->label && s->mark == US_MARK_RING)
            us_markup(out, "<span><i class=\"ring\" style=\"border-color:%s\"></i>%s</span>",
                      s->colour, s->label);
        else if (s->label)
            us_plot_key(out, s->colour, s->label);
    us_markup(out, "</p></figure>");
}

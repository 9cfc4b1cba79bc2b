#include "lab/report/cluster_plots.h"

#include "lab/report/page.h"
#include "lab/report/plot.h"

#include <string.h>

enum { MOST_LEAVES = 24 };
_Static_assert((int)MOST_LEAVES >= (int)US_MOST_STYLES, "every style needs a leaf");

static const char *const unstyled = "#7b8794";

typedef struct tree {
    us_text *out;
    const us_plot *plot;
    const us_styles *styles;
    const us_run *runs;
    int first_drawn; /* The lowest cluster that is drawn as a fork. */
    int leaves;      /* Placed so far. */
} tree;

static const us_merge *merge_of(const tree *t, int cluster) {
    return &t->styles->merges[cluster - t->styles->run_count];
}

static const char *colour_of(const tree *t, int cluster) {
    int count = t->styles->run_count;
    if (cluster >= 2 * count - t->styles->count)
        return unstyled;
    while (cluster >= count)
        cluster = merge_of(t, cluster)->a;
    return us_group_colour(t->styles->of_run[cluster]);
}

static double put_leaf(tree *t, int cluster) {
    double x = us_plot_x(t->plot, t->leaves++ + 0.5), y = us_plot_y(t->plot, 0);
    bool single = cluster < t->styles->run_count;
    us_markup(t->out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"4\" fill=\"%s\">", x, y,
              colour_of(t, cluster));
    if (single)
        us_markup(t->out,
                  "<title>%s by %s on %s</title></circle><text class=\"leaf\" x=\"%.1f\" "
                  "y=\"%.1f\">%s</text>",
                  t->runs[cluster].name, t->runs[cluster].player, t->runs[cluster].level, x, y + 17,
                  t->styles->run_count <= MOST_LEAVES &&
                          strlen(t->runs[cluster].player) * t->styles->run_count < 100
                      ? t->runs[cluster].player
                      : "");
    else
        us_markup(t->out, "</circle><text class=\"leaf\" x=\"%.1f\" y=\"%.1f\">%d</text>", x,
                  y + 17, merge_of(t, cluster)->size);
    return x;
}

/* Draws a cluster and its stem up to `top`, and returns the stem's x. */
static double put_branch(tree *t, int cluster, double top) {
    double x, y = us_plot_y(t->plot, 0);
    if (cluster < t->first_drawn) {
        x = put_leaf(t, cluster);
        us_markup(t->out, "<path class=\"branch\" stroke=\"%s\" d=\"", colour_of(t, cluster));
    } else {
        const us_merge *merge = merge_of(t, cluster);
        y = us_plot_y(t->plot, merge->height);
        double left = put_branch(t, merge->a, y), right = put_branch(t, merge->b, y);
        x = (left + right) / 2;
        us_markup(t->out, "<path class=\"branch\" stroke=\"%s\" d=\"M%.1f %.1fH%.1f",
                  colour_of(t, cluster), left, y, right);
    }
    us_markup(t->out, "M%.1f %.1fV%.1f\"/>", x, y, top);
    return x;
}

void us_dendrogram(us_text *out, const us_styles *styles, const us_run *runs) {
    int count = styles->run_count, leaves = US_MIN(count, MOST_LEAVES);
    double height = count > 1 ? styles->merges[count - 2].height : 0;
    us_plot plot = {"The dendrogram of the runs",
                    640,
                    300,
                    {US_AXIS_BARE,
                     leaves < count ? "Runs; a number counts those that a branch holds" : "Runs",
                     leaves},
                    {US_AXIS_NUMBER, "Distance between groups", height}};
    us_plot_begin(out, &plot);
    tree t = {out, &plot, styles, runs, 2 * count - leaves, 0};
    put_branch(&t, 2 * count - 2, us_plot_y(&plot, height));
    if (styles->count > 1) {
        int undone = count - styles->count;
        double below = undone > 0 ? styles->merges[undone - 1].height : 0;
        us_markup(out, "<path class=\"cut\" d=\"M%.1f %.1fH%.1f\"/>", us_plot_x(&plot, 0),
                  us_plot_y(&plot, (below + styles->merges[undone].height) / 2),
                  us_plot_x(&plot, leaves));
    }
    us_plot_end(out);
}

void us_knee_plot(us_text *out, const us_styles *styles) {
    us_plot plot = {
        "Sums of squares against the number of styles",
        420,
        300,
        {US_AXIS_COUNT, "Number of styles", US_MAX(styles->curve_length, styles->count)},
        {US_AXIS_NUMBER, "Sum of squares", styles->within[0]}};
    us_plot_begin(out, &plot);
    const double *curves[] = {styles->within, styles->between};
    const char *const colours[] = {"#1f2933", "#9aa5b1"};
    for (int curve = 0; curve < 2; curve++) {
        us_markup(out, "<polyline class=\"curve\" stroke=\"%s\" points=\"", colours[curve]);
        for (int i = 0; i < styles->curve_length; i++)
            us_markup(out, "%.1f,%.1f ", us_plot_x(&plot, i + 1),
                      us_plot_y(&plot, curves[curve][i]));
        us_markup(out, "\"/>");
    }
    us_markup(out, "<path class=\"cut\" d=\"M%.1f %.1fV%.1f\"/>", us_plot_x(&plot, styles->count),
              us_plot_y(&plot, 0), us_plot_y(&plot, plot.y.most));
    us_plot_end(out);
    us_markup(out, "<p class=\"legend\">");
    us_plot_key(out, colours[0], "Within styles (WSS)");
    us_plot_key(out, colours[1], "Between styles (BSS)");
    us_markup(out, "</p>");
}

#include "lab/statistics/clusters/plots.h"

#include "lab/page/page.h"
#include "lab/page/plots/scatter_plot.h"
#include "lab/text/scan.h"
#include "runtime/base/maths.h"

#include <stdlib.h>

enum { MOST_LEAVES = 48, HEIGHT = 330, BELOW = 86, BAR = 34, MIXED = -2 };

typedef struct node {
    int group; /* That all its points are in, outliers aside; -1 for only outliers; or MIXED. */
    bool open; /* It is drawn as a fork. */
} node;

typedef struct tree {
    us_text *out;
    const us_plot *plot;
    const us_grouping *g;
    const char *const *names;
    node *nodes;
    int leaves; /* Placed so far. */
    int largest_leaf;
} tree;

static const us_merge *merge_of(const tree *t, int cluster) {
    return cluster < t->g->point_count ? NULL : &t->g->merges[cluster - t->g->point_count];
}

static int size_of(const tree *t, int cluster) {
    return merge_of(t, cluster) ? merge_of(t, cluster)->size : 1;
}

static const char *colour_of(const tree *t, int cluster) {
    return t->nodes[cluster].group < 0 ? US_GREY_COLOUR : us_group_colour(t->nodes[cluster].group);
}

/* Opens forks that part groups first, and then the largest, so that a few strays do not take all
 * the room. */
static int open_forks(tree *t) {
    int count = t->g->point_count, leaves[MOST_LEAVES] = {2 * count - 2}, leaf_count = 1;
    for (int i = 0; i < 2 * count - 1; i++) {
        const us_merge *m = merge_of(t, i);
        int a = m ? t->nodes[m->a].group : t->g->labels[i], b = m ? t->nodes[m->b].group : a;
        t->nodes[i].group = a == b || b == -1 ? a : a == -1 ? b : MIXED;
    }
    while (leaf_count < US_MIN(count, MOST_LEAVES)) {
        int best = 0;
        double most = 0;
        for (int i = 0; i < leaf_count; i++) {
            double claim =
                (size_of(t, leaves[i]) - 1.0) * (t->nodes[leaves[i]].group == MIXED ? 100 : 1);
            best = claim > most ? i : best;
            most = fmax(claim, most);
        }
        const us_merge *m = merge_of(t, leaves[best]);
        t->nodes[leaves[best]].open = true;
        leaves[best] = m->a;
        leaves[leaf_count++] = m->b;
    }
    for (int i = 0; i < leaf_count; i++)
        t->largest_leaf = US_MAX(t->largest_leaf, size_of(t, leaves[i]));
    return leaf_count;
}

static double put_leaf(tree *t, int cluster) {
    double x = us_plot_x(t->plot, t->leaves++ + 0.5), y = us_plot_y(t->plot, 0);
    int size = size_of(t, cluster);
    if (t->largest_leaf == 1) {
        char name[24];
        size_t length = us_span_cut(us_span_of(t->names[cluster]), 16).length;
        snprintf(name, sizeof name, "%.*s%s", (int)length, t->names[cluster],
                 t->names[cluster][length] ? "\u2026" : "");
        us_markup(t->out,
                  "<text class=\"up label\" transform=\"translate(%.1f %.1f) "
                  "rotate(-60)\"><title>%s</title>%s</text>",
                  x, y + 8, t->names[cluster], name);
        return x;
    }
    double length = 1 + (double)BAR * size / t->largest_leaf;
    us_markup(
        t->out,
        "<rect x=\"%.1f\" y=\"%.1f\" width=\"12\" height=\"%.1f\" "
        "fill=\"%s\"><title>%s</title></rect><text class=\"leaf\" x=\"%.1f\" y=\"%.1f\">%d</text>",
        x - 6, y + 3, length, colour_of(t, cluster), size == 1 ? t->names[cluster] : "", x,
        y + length + 14, size);
    return x;
}

/* Draws a cluster and its stem up to `top`, and returns the stem's x. */
static double put_branch(tree *t, int cluster, double top) {
    const us_merge *merge = merge_of(t, cluster);
    double x, y = us_plot_y(t->plot, 0);
    if (!merge || !t->nodes[cluster].open) {
        x = put_leaf(t, cluster);
        us_markup(t->out, "<path class=\"branch\" stroke=\"%s\" d=\"", colour_of(t, cluster));
    } else {
        y = us_plot_y(t->plot, merge->height);
        double left = put_branch(t, merge->a, y), right = put_branch(t, merge->b, y);
        x = (left + right) / 2;
        us_markup(t->out, "<path class=\"branch\" stroke=\"%s\" d=\"M%.1f %.1fH%.1f",
                  colour_of(t, cluster), left, y, right);
    }
    us_markup(t->out, "M%.1f %.1fV%.1f\"/>", x, y, top);
    return x;
}

void us_dendrogram(us_text *out, const us_grouping *g, const char *const *names, const char *noun) {
    int count = g->point_count, undone = count - g->count;
    us_plot plot = {"The dendrogram",
                    1040,
                    HEIGHT,
                    {US_AXIS_BARE, "", 0, 0},
                    {US_AXIS_NUMBER, "Distance between groups", 0, 0},
                    BELOW - 44};
    tree t = {out, &plot, g, names, us_alloc(2 * (size_t)count, sizeof(node), NULL), 0, 0};
    out->failed |= !t.nodes;
    if (!t.nodes)
        return;
    plot.x.most = open_forks(&t);
    for (int i = 0; i < count - 1; i++)
        us_axis_show(&plot.y, g->merges[i].height);
    us_markup(out, "<figure class=\"tree\">");
    us_plot_begin(out, &plot);
    put_branch(&t, 2 * count - 2, us_plot_y(&plot, count > 1 ? g->merges[count - 2].height : 0));
    bool level_cut = g->count > 1 && g->settings.cut != US_CUT_DYNAMIC;
    double below = level_cut && undone > 0 ? g->merges[undone - 1].height : 0;
    level_cut = level_cut && below <= g->merges[undone].height;
    if (level_cut)
        us_markup(out, "<path class=\"cut\" d=\"M%.1f %.1fH%.1f\"/>", us_plot_x(&plot, 0),
                  us_plot_y(&plot, (below + g->merges[undone].height) / 2),
                  us_plot_x(&plot, plot.x.most));
    us_plot_end(out);
    us_markup(out, "<figcaption>Like %s join low in the tree.%s", noun,
              level_cut ? " The dashed line cuts it into groups." : "");
    if (t.largest_leaf > 1)
        us_markup(out, " Only its top is drawn: each bar counts the %s in a branch.", noun);
    us_markup(out, "</figcaption></figure>\n");
    free(t.nodes);
}

void us_cut_plots(us_text *out, const us_grouping *g) {
    us_point points[3][US_LONGEST_CURVE];
    const double *curves[] = {g->between, g->within, g->silhouettes};
    for (int curve = 0; curve < 3; curve++)
        for (int k = 0; k < g->curve_length; k++)
            points[curve][k] = (us_point){k + 1, curves[curve][k]};
    const us_series series[] = {
        {"Between groups (BSS)", US_PALE_COLOUR, US_MARK_LINE, points[0], g->curve_length, NULL, 0},
        {"Within groups (WSS)", US_INK_COLOUR, US_MARK_LINE, points[1], g->curve_length, NULL, 0},
        {"From -1 to 1; higher is better parted", US_INK_COLOUR, US_MARK_LINE, points[2],
         g->curve_length, NULL, 0}};
    double marked =
        g->settings.cut != US_CUT_DYNAMIC && g->count <= g->curve_length ? g->count : NAN;
    us_markup(out, "<div class=\"pair\">");
    us_scatter_plot(
        out, &(us_scatter){"Knee", "Number of groups", "Sum of squares", series, 2, marked, true});
    us_scatter_plot(out, &(us_scatter){"Silhouette", "Number of groups", "Mean silhouette",
                                       series + 2, 1, marked, true});
    us_markup(out, "</div>\n");
}

const char *us_cut_words(const us_grouping *g) {
    static const char *const words[] = {
        "at the knee of the sums of squares", "where the mean silhouette is highest",
        "by dynamic tree cut", "into as many groups as were asked for"};
    return g->settings.cut <= US_CUT_SILHOUETTE && g->point_count < US_LEAST_TO_SPLIT
               ? "not at all, as there are fewer than 8"
               : words[g->settings.cut];
}

json_t *us_with_grouping(json_t *object, const us_grouping *g) {
    json_t *more =
        json_pack("{ss ss si so so so so}", "method", us_linkage_names[g->settings.linkage], "cut",
                  g->settings.cut == US_CUT_GIVEN ? "given" : us_cut_names[g->settings.cut], "knee",
                  g->knee, "silhouette", us_json_figure(g->silhouette), "wss",
                  us_json_figures(g->within, g->curve_length), "bss",
                  us_json_figures(g->between, g->curve_length), "silhouettes",
                  us_json_figures(g->silhouettes, g->curve_length));
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *us_groups_json(const us_grouping *g, const char *const *names) {
    json_t *groups = json_array();
    for (int i = 0; i < g->count; i++)
        groups = us_json_push(groups, json_pack("{si si ss}", "cluster", i + 1, "size", g->sizes[i],
                                                "clustroid", names[g->clustroids[i]]));
    return groups;
}

void us_put_merges(us_text *out, const us_merge *merges, int point_count) {
    us_text_put(out, "a,b,height,size\n");
    for (int i = 0; i + 1 < point_count; i++) {
        us_text_print(out, "%d,%d,", merges[i].a, merges[i].b);
        us_text_figure(out, merges[i].height, 12);
        us_text_print(out, ",%d\n", merges[i].size);
    }
}

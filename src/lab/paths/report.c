#include "lab/paths/report.h"

#include "lab/page/page.h"
#include "lab/page/plots/shade_plot.h"
#include "lab/page/words.h"
#include "lab/statistics/clusters/plots.h"

enum { MOST_DRAWN = 2000, MOST_SHADED = 200 };

static void answer(us_results *results, const us_run_matrix *m) {
    const us_cloud *cloud = &m->cloud;
    int nearest[2] = {1, 0}, centre = 0, edge = 0;
    double least = INFINITY, most = 0, total = 0;
    for (int a = 0; a < cloud->count; a++) {
        double mean = 0;
        for (int b = 0; b < cloud->count; b++) {
            double distance = us_cloud_distance(cloud, a, b);
            mean += distance / (cloud->count - 1);
            if (b < a && distance < us_cloud_distance(cloud, nearest[0], nearest[1])) {
                nearest[0] = a;
                nearest[1] = b;
            }
        }
        centre = mean < least ? a : centre;
        edge = mean > most ? a : edge;
        least = fmin(least, mean);
        most = fmax(most, mean);
        total += mean / cloud->count;
    }
    us_results_answer(results, "By %s, two of the %s lie %.5g apart on average.",
                      us_metric_names[m->metric], us_counted(cloud->count, "run").text, total);
    us_results_answer(results, "The nearest two are \"%.80s\" and \"%.80s\", at %.5g.",
                      m->names[nearest[1]], m->names[nearest[0]],
                      us_cloud_distance(cloud, nearest[0], nearest[1]));
    us_results_answer(
        results,
        "The most typical is \"%.80s\", and the least \"%.80s\": %.5g and %.5g from the others.",
        m->names[centre], m->names[edge], least, most);
}

/* In the order of the tree's leaves, so that like runs make light blocks. */
static bool put_shades(us_text *out, const us_cloud *cloud, const us_grouping *grouping,
                       us_pool *pool, us_error *error) {
    int side = US_MIN(cloud->count, MOST_SHADED), *order = US_NEW(pool, int, cloud->count, error);
    double *values = US_NEW(pool, double, (size_t)side *side, error), most = 0, least = INFINITY;
    if (!order || !values || !us_tree_item_order(grouping->merges, cloud->count, order, error))
        return false;
    for (int i = 0; i < side * side; i++) {
        int a = order[i % side * cloud->count / side],
            b = order[(side - 1 - i / side) * cloud->count / side];
        values[i] = a == b ? NAN : us_cloud_distance(cloud, a, b);
        least = fmin(least, values[i]);
        most = fmax(most, values[i]);
    }
    us_markup(out, "<figure class=\"matrix\">");
    us_shade_plot(out, &(us_shades){"Runs, in the order of the tree", "The same runs, from the top",
                                    side, side, values, NULL, NULL, least, most, 500});
    us_shade_scale(out, "Distance", least, most);
    us_markup(out, "<figcaption>A light block is a group of like runs.%s</figcaption></figure>",
              side < cloud->count ? " Runs are picked evenly to fit." : "");
    return true;
}

static bool put_plots(us_text *out, const us_run_matrix *m, const us_work *work, us_pool *pool,
                      us_error *error) {
    us_cloud drawn = m->cloud;
    drawn.count = US_MIN(drawn.count, MOST_DRAWN);
    drawn.picks = us_draw_sample(m->cloud.count, drawn.count, 1, pool, error);
    const char **names = US_NEW(pool, const char *, drawn.count, error);
    const us_grouping *grouping =
        drawn.picks && names ? us_group(&drawn, NULL, (us_grouping_settings){0}, work, pool, error)
                             : NULL;
    if (!grouping)
        return false;
    for (int i = 0; i < drawn.count; i++)
        names[i] = m->names[drawn.picks[i]];
    us_page_section(out, "Which runs are alike");
    us_page_note(
        out,
        "Joined by average linkage%s. <code>understudy cluster</code> takes distances.csv further.",
        drawn.count < m->cloud.count ? ", for a sample of the runs" : "");
    us_dendrogram(out, grouping, names, "runs");
    bool ok = put_shades(out, &drawn, grouping, pool, error);
    us_page_section_end(out);
    return ok;
}

bool us_distance_report(us_results *results, const us_run_matrix *m, us_pool *pool,
                        us_error *error) {
    int runs = m->cloud.count;
    if (runs > 1)
        answer(results, m);
    else
        us_results_answer(results, "There is only one run, and so no distance.");
    us_text *out = us_results_begin_report(results, "Distances", "How far apart the runs are",
                                           us_counted(runs, "run").text, NULL);
    if (runs > 1 && !put_plots(out, m, &results->call->work, pool, error))
        return false;
    us_page_end(out);
    us_results_summarise(results,
                         json_pack("{ss si}", "metric", us_metric_names[m->metric], "runs", runs));
    return true;
}

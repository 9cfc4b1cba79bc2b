#include "lab/statistics/clusters/grouping.h"

#include "lab/platform/loop.h"
#include "lab/statistics/clusters/dynamic_cut.h"
#include "runtime/base/maths.h"

#include <stdlib.h>

const char *const us_cut_names[] = {"knee", "silhouette", "dynamic", NULL};

int us_least_group_size(int point_count) {
    return US_MAX(5, point_count / 50);
}

int us_knee(const double *within, int length) {
    int knee = 1;
    double deepest = 1e-12 * within[0];
    for (int i = 1; i < length - 1; i++) {
        double chord = within[0] + (within[length - 1] - within[0]) * i / (length - 1);
        if (chord - within[i] > deepest) {
            deepest = chord - within[i];
            knee = i + 1;
        }
    }
    return knee;
}

/* One way of grouping the points, and what a pass over all pairs finds of it. */
typedef struct cutting {
    int count;
    int *labels, *sizes, *clustroids;
    int *of_finest; /* The group that holds each of the finest cutting's. */
    double *own_sums,
        *widths; /* For each point: its distances within its group, and its silhouette. */
    double silhouette;
} cutting;

/* The last cutting is the finest, and each other is a union of its groups. */
typedef struct pass {
    const us_cloud *cloud;
    us_distance_scan scan;
    cutting *cuttings;
    int count;
} pass;

enum { POINTS_A_STEP = 64 };

static void judge_point(cutting *c, int point, const double *finest_sums, int finest_count,
                        double *sums) {
    int own = c->labels[point];
    if (own < 0)
        return;
    for (int group = 0; group < c->count; group++)
        sums[group] = 0;
    for (int group = 0; group < finest_count; group++)
        sums[c->of_finest[group]] += finest_sums[group];
    double inside = sums[own] / US_MAX(c->sizes[own] - 1, 1), outside = INFINITY;
    for (int group = 0; group < c->count; group++)
        outside = group == own ? outside : fmin(outside, sums[group] / c->sizes[group]);
    c->own_sums[point] = sums[own];
    c->widths[point] =
        c->sizes[own] > 1 && outside + inside > 0 ? (outside - inside) / fmax(inside, outside) : 0;
}

static bool judge_points(void *context, size_t step, int slot, us_error *error) {
    (void)slot;
    const pass *p = context;
    const cutting *finest = &p->cuttings[p->count - 1];
    double *row = us_alloc(p->scan.stride + 2 * (size_t)finest->count + 1, sizeof *row, error);
    if (!row)
        return false;
    /* Outliers add to the place before the first. */
    double *sums = row + p->scan.stride + 1, *spare = sums + finest->count;
    for (int i = (int)step * POINTS_A_STEP;
         i < US_MIN((int)(step + 1) * POINTS_A_STEP, p->cloud->count); i++) {
        us_distance_scan_from(&p->scan, i, row);
        for (int group = 0; group < finest->count; group++)
            sums[group] = 0;
        for (int j = 0; j < p->cloud->count; j++)
            sums[finest->labels[j]] += row[j];
        for (int c = 0; c < p->count; c++)
            judge_point(&p->cuttings[c], i, sums, finest->count, spare);
    }
    free(row);
    return true;
}

static void sum_up(cutting *c, int point_count) {
    int grouped = 0;
    for (int i = point_count - 1; i >= 0; i--)
        if (c->labels[i] >= 0)
            c->clustroids[c->labels[i]] = i;
    for (int i = 0; i < point_count; i++) {
        if (c->labels[i] < 0)
            continue;
        grouped++;
        c->silhouette += c->widths[i];
        int *best = &c->clustroids[c->labels[i]];
        *best = c->own_sums[i] < c->own_sums[*best] * (1 - 1e-12) ? i : *best;
    }
    c->silhouette = c->count > 1 ? c->silhouette / grouped : NAN;
}

/* Each cutting comes with its count and labels. */
static bool judge(const us_cloud *cloud, cutting *cuttings, int count, const us_work *work,
                  us_pool *pool, us_error *error) {
    const cutting *finest = &cuttings[count - 1];
    for (cutting *c = cuttings; c <= finest; c++) {
        c->sizes = US_NEW(pool, int, c->count, error);
        c->clustroids = US_NEW(pool, int, c->count, error);
        c->of_finest = US_NEW(pool, int, finest->count, error);
        c->own_sums = US_NEW(pool, double, cloud->count, error);
        c->widths = US_NEW(pool, double, cloud->count, error);
        if (!c->sizes || !c->clustroids || !c->of_finest || !c->own_sums || !c->widths)
            return false;
        for (int i = 0; i < cloud->count; i++)
            if (c->labels[i] >= 0) {
                c->sizes[c->labels[i]]++;
                c->of_finest[finest->labels[i]] = c->labels[i];
            }
    }
    pass p = {.cloud = cloud, .cuttings = cuttings, .count = count};
    us_loop loop = {"Judging the groups", (cloud->count - 1) / POINTS_A_STEP + 1, &p, judge_points,
                    NULL};
    if (!us_distance_scan_create(&p.scan, cloud, work, pool, error) ||
        !us_loop_run(work, &loop, error))
        return false;
    for (int i = 0; i < count; i++)
        sum_up(&cuttings[i], cloud->count);
    return true;
}

static bool sum_squares(us_grouping *g, const us_cloud *cloud, const cutting *c, int middle,
                        us_error *error) {
    int columns = cloud->rows ? cloud->columns : 0, k = c->count - 1;
    double *centres = us_alloc((size_t)c->count * columns, sizeof *centres, error);
    if (!centres)
        return false;
    for (int i = 0; i < cloud->count; i++)
        for (int d = 0; d < columns; d++)
            centres[c->labels[i] * columns + d] +=
                us_cloud_row(cloud, i)[d] / c->sizes[c->labels[i]];
    for (int i = 0; i < cloud->count; i++) {
        int clustroid = c->clustroids[c->labels[i]];
        double off = cloud->rows ? us_row_distance(us_cloud_row(cloud, i),
                                                   centres + c->labels[i] * columns, columns)
                                 : us_cloud_distance(cloud, i, clustroid);
        double apart = us_cloud_distance(cloud, middle, clustroid);
        g->within[k] += off * off;
        g->between[k] += apart * apart;
    }
    /* About centroids the two sums always add up to the total. */
    if (cloud->rows)
        g->between[k] = g->within[0] - g->within[k];
    free(centres);
    return true;
}

static bool trace_curves(us_grouping *g, const us_cloud *cloud, cutting *cuttings,
                         const us_work *work, us_pool *pool, us_error *error) {
    g->curve_length = US_MIN(cloud->count, US_LONGEST_CURVE);
    for (int k = 0; k < g->curve_length; k++) {
        cuttings[k] = (cutting){.count = k + 1, .labels = US_NEW(pool, int, cloud->count, error)};
        if (!cuttings[k].labels ||
            !us_cut_tree(g->merges, cloud->count, k + 1, cuttings[k].labels, error))
            return false;
    }
    if (!judge(cloud, cuttings, g->curve_length, work, pool, error))
        return false;
    for (int k = 0; k < g->curve_length; k++) {
        g->silhouettes[k] = cuttings[k].silhouette;
        if (!sum_squares(g, cloud, &cuttings[k], cuttings[0].clustroids[0], error))
            return false;
    }
    g->knee = cloud->count < US_LEAST_TO_SPLIT ? 1 : us_knee(g->within, g->curve_length);
    return true;
}

static int choose_count(const us_grouping *g) {
    if (g->settings.cut != US_CUT_SILHOUETTE)
        return g->settings.cut == US_CUT_GIVEN ? g->settings.groups : g->knee;
    int best = 0;
    for (int k = 1; g->point_count >= US_LEAST_TO_SPLIT && k < g->curve_length; k++)
        best = g->silhouettes[k] > (best ? g->silhouettes[best] : 0) ? k : best;
    return best + 1;
}

static bool cut_afresh(us_grouping *g, const us_cloud *cloud, cutting *c, const us_work *work,
                       us_pool *pool, us_error *error) {
    c->labels = US_NEW(pool, int, cloud->count, error);
    if (!c->labels)
        return false;
    if (g->settings.cut == US_CUT_DYNAMIC)
        c->count = us_dynamic_cut(cloud, g->merges, g->settings.least_size, c->labels, work, error);
    else if (!us_cut_tree(g->merges, cloud->count, c->count, c->labels, error))
        return false;
    return c->count >= 0 && judge(cloud, c, 1, work, pool, error);
}

us_grouping *us_group(const us_cloud *cloud, const us_merge *merges, us_grouping_settings settings,
                      const us_work *work, us_pool *pool, us_error *error) {
    us_grouping *g = US_NEW(pool, us_grouping, 1, error);
    us_merge *made = US_NEW(pool, us_merge, merges ? 0 : cloud->count, error);
    if (!g || !made || (!merges && !us_link(cloud, settings.linkage, work, made, error)))
        return NULL;
    settings.least_size =
        settings.least_size ? settings.least_size : us_least_group_size(cloud->count);
    *g = (us_grouping){
        .settings = settings, .point_count = cloud->count, .merges = merges ? merges : made};
    cutting cuttings[US_LONGEST_CURVE] = {0};
    if (!trace_curves(g, cloud, cuttings, work, pool, error))
        return NULL;
    cutting chosen = {.count = choose_count(g)};
    if (settings.cut != US_CUT_DYNAMIC && chosen.count >= 1 && chosen.count <= g->curve_length)
        chosen = cuttings[chosen.count - 1];
    else if (!cut_afresh(g, cloud, &chosen, work, pool, error))
        return NULL;
    g->count = chosen.count;
    g->labels = chosen.labels;
    g->sizes = chosen.sizes;
    g->clustroids = chosen.clustroids;
    g->silhouette = chosen.silhouette;
    return g;
}

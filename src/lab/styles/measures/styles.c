#include "lab/styles/measures/styles.h"

#include "lab/styles/measures/features.h"

const char *const us_verdict_names[] = {"clear", "unclear", "thin"};

/* Centres of features nearer than this differ by too little to matter, however sharply. It is times
 * the largest weight, so that only the weights' ratios matter. */
static const double least_distance = 0.25;
/* Of the tables that a metric fills: some ten seconds of one core. */
static const double most_cells = 5e10;

typedef struct finder {
    const us_style_plan *plan;
    us_styles *styles;
    const us_work *work;
    us_pool *pool;
} finder;

/* Takes a sample of the runs where clustering all would take too long. */
static bool gather_cloud(const finder *f, us_error *error) {
    const us_style_plan *plan = f->plan;
    double points = 0;
    for (int i = 0; plan->traces && i < plan->count; i++)
        points += (double)plan->traces[i].count / plan->count;
    int most = (int)fmin(US_MOST_CLUSTERED, fmax(sqrt(2 * most_cells) / points, 200)),
        count = US_MIN(plan->count, most);
    const int *picks = f->styles->clustered =
        us_draw_sample(plan->count, count, plan->seed, f->pool, error);
    f->styles->cloud = us_feature_cloud(plan->features, count, plan->list->count);
    f->styles->cloud.picks = picks;
    if (!picks || !plan->traces)
        return picks != NULL;
    us_trace *traces = US_NEW(f->pool, us_trace, count, error);
    for (int i = 0; traces && i < count; i++)
        traces[i] = plan->traces[picks[i]];
    f->styles->cloud = (us_cloud){
        .count = count,
        .pairs = traces ? us_pair_distances(traces, count, plan->metric, f->work, f->pool, error)
                        : NULL};
    return f->styles->cloud.pairs != NULL;
}

/* The dynamic cut finds as many groups as it likes, or none. So it is repeated with a larger least
 * size, or replaced by one group. */
static bool group(const finder *f, us_error *error) {
    us_grouping_settings settings = f->plan->grouping;
    if (settings.groups > US_MOST_STYLES)
        return US_FAIL(error, "at most %d styles can be asked for", US_MOST_STYLES);
    const us_grouping *g = us_group(&f->styles->cloud, NULL, settings, f->work, f->pool, error);
    while (g && (g->count == 0 || g->count > US_MOST_STYLES)) {
        settings.least_size = g->settings.least_size * 3 / 2 + 1;
        if (g->count == 0)
            settings = (us_grouping_settings){settings.linkage, US_CUT_GIVEN, 1, 0};
        g = us_group(&f->styles->cloud, g->merges, settings, f->work, f->pool, error);
    }
    f->styles->grouping = g;
    f->styles->count = g ? g->count : 0;
    return g != NULL;
}

/* A run that has no style yet takes that of the nearest clustroid. */
static bool follow_clustroids(const finder *f, us_error *error) {
    us_styles *styles = f->styles;
    us_trace *models = styles->clustroid_traces,
             *unlabelled = US_NEW(f->pool, us_trace, styles->run_count, error);
    int *nearest = US_NEW(f->pool, int, styles->run_count, error), count = 0;
    if (!unlabelled || !nearest)
        return false;
    for (int i = 0; i < styles->count; i++)
        models[i] = f->plan->traces[styles->styles[i].clustroid];
    for (int i = 0; i < styles->run_count; i++)
        if (styles->of_run[i] < 0)
            unlabelled[count++] = f->plan->traces[i];
    if (!us_nearest_traces(unlabelled, count, models, styles->count, f->plan->metric, nearest,
                           f->work, error))
        return false;
    for (int i = 0; i < styles->run_count; i++)
        styles->of_run[i] = styles->of_run[i] < 0 ? *nearest++ : styles->of_run[i];
    return true;
}

/* A run that has no style yet takes that of the nearest run that has one, by features. */
static bool follow_neighbours(const finder *f, us_error *error) {
    us_styles *styles = f->styles;
    us_distance_scan scan;
    double *row = US_NEW(f->pool, double, us_padded_doubles(styles->cloud.count), error);
    if (!row || !us_distance_scan_create(&scan, &styles->cloud, f->work, f->pool, error))
        return false;
    for (int i = 0; i < scan.width; i++)
        scan.penalties[i] = styles->grouping->labels[i] < 0 ? INFINITY : 0;
    for (int i = 0; i < styles->run_count; i++) {
        if (styles->of_run[i] >= 0)
            continue;
        us_distance_scan_from_row(&scan, f->plan->features[i].of, row);
        styles->of_run[i] =
            styles->grouping->labels[scan.kernels->least(row, scan.penalties, scan.width)];
        if (!us_work_may_go_on(f->work, error))
            return false;
    }
    return true;
}

static bool label_runs(const finder *f, us_error *error) {
    us_styles *styles = f->styles;
    for (int i = 0; i < styles->run_count; i++)
        styles->of_run[i] = -1;
    for (int i = 0; i < styles->cloud.count; i++)
        styles->of_run[styles->clustered[i]] = styles->grouping->labels[i];
    for (int i = 0; i < styles->count; i++)
        styles->styles[i].typical = styles->styles[i].clustroid =
            styles->clustered[styles->grouping->clustroids[i]];
    return f->plan->traces ? follow_clustroids(f, error) : follow_neighbours(f, error);
}

static void summarise(const finder *f) {
    us_styles *styles = f->styles;
    const us_measures *features = f->plan->features;
    for (int i = 0; i < styles->run_count; i++)
        styles->styles[styles->of_run[i]].size++;
    for (int i = 0; i < styles->run_count; i++) {
        us_style *style = &styles->styles[styles->of_run[i]];
        for (int m = 0; m < f->plan->list->count; m++)
            style->centre.of[m] += features[i].of[m] / style->size;
    }
    for (int i = styles->run_count - 1; !f->plan->traces && i >= 0; i--) {
        us_style *style = &styles->styles[styles->of_run[i]];
        if (us_feature_distance(&features[i], &style->centre) <=
            us_feature_distance(&features[style->typical], &style->centre))
            style->typical = i;
    }
}

static bool lie_apart(const finder *f, const double *from, int a, int b) {
    const us_styles *styles = f->styles;
    const int *clustroids = styles->grouping->clustroids;
    size_t count = styles->cloud.count;
    double apart = f->plan->traces
                       ? us_cloud_distance(&styles->cloud, clustroids[a], clustroids[b])
                       : us_feature_distance(&styles->styles[a].centre, &styles->styles[b].centre);
    double heaviest = 0;
    for (int m = 0; m < f->plan->list->count; m++)
        heaviest = fmax(heaviest, f->plan->list->weights[m]);
    return (f->plan->traces || apart >= least_distance * heaviest) &&
           us_groups_lie_apart(styles->grouping, a, b, from + a * count, from + b * count, apart);
}

/* A style is clear if it is large, comes back in resamples, and lies apart from every other large
 * one. */
static bool judge(const finder *f, us_error *error) {
    us_styles *styles = f->styles;
    const us_cloud *cloud = &styles->cloud;
    double stability[US_MOST_STYLES],
        *from = US_NEW(f->pool, double, (size_t)styles->count * cloud->count, error);
    if (!from ||
        !us_group_stability(cloud, styles->grouping, f->plan->seed, f->work, stability, error))
        return false;
    for (int a = 0; a < styles->count; a++)
        for (int i = 0; i < cloud->count; i++)
            from[(size_t)a * cloud->count + i] =
                cloud->rows ? us_row_distance(us_cloud_row(cloud, i), styles->styles[a].centre.of,
                                              cloud->columns)
                            : us_cloud_distance(cloud, i, styles->grouping->clustroids[a]);
    int least_size = us_least_group_size(styles->run_count), clear = 0;
    for (int a = 0; a < styles->count; a++) {
        us_style *style = &styles->styles[a];
        int others = 0, apart = 0;
        for (int b = 0; b < styles->count; b++)
            if (b != a && styles->styles[b].size >= least_size) {
                others++;
                apart += lie_apart(f, from, a, b);
            }
        style->stability = stability[a];
        style->clear = styles->run_count >= US_LEAST_RUNS_TO_TRUST && style->size >= least_size &&
                       style->stability >= US_LEAST_STABILITY && others > 0 && apart == others;
        clear += style->clear;
    }
    styles->verdict = styles->run_count < US_LEAST_RUNS_TO_TRUST ? US_STYLES_THIN
                      : clear > 0                                ? US_STYLES_CLEAR
                                                                 : US_STYLES_UNCLEAR;
    return true;
}

us_styles *us_styles_find(const us_style_plan *plan, const us_work *work, us_pool *pool,
                          us_error *error) {
    finder f = {plan, US_NEW(pool, us_styles, 1, error), work, pool};
    if (!f.styles)
        return NULL;
    f.styles->run_count = plan->count;
    f.styles->of_run = US_NEW(pool, int, plan->count, error);
    if (!f.styles->of_run || !gather_cloud(&f, error) || !group(&f, error) ||
        !label_runs(&f, error))
        return NULL;
    summarise(&f);
    return judge(&f, error) ? f.styles : NULL;
}

int us_nearest_style(const us_styles *styles, const us_measures *features) {
    int best = 0;
    for (int i = 1; i < styles->count; i++)
        if (us_feature_distance(features, &styles->styles[i].centre) <
            us_feature_distance(features, &styles->styles[best].centre))
            best = i;
    return best;
}

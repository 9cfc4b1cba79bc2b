#include "lab/analysis/styles.h"

#include "lab/analysis/features.h"

const char *const us_verdict_names[] = {"clear", "unclear", "thin"};

int us_least_style_size(int run_count) {
    return US_MAX(5, run_count / 50);
}

int us_knee(const double *within, int length) {
    int knee = 1;
    double deepest = 1e-12;
    for (int i = 1; i < length - 1; i++) {
        double chord = within[0] + (within[length - 1] - within[0]) * i / (length - 1);
        if (chord - within[i] > deepest) {
            deepest = chord - within[i];
            knee = i + 1;
        }
    }
    return knee;
}

static bool trace_curve(us_styles *styles, const us_measures *features, us_error *error) {
    styles->curve_length = US_MIN(styles->run_count, US_LONGEST_CURVE);
    for (int k = 1; k <= styles->curve_length; k++) {
        if (!us_cut_tree(styles->merges, styles->run_count, k, styles->of_run, error))
            return false;
        us_measures centres[US_MOST_STYLES];
        us_cluster_centres(&(us_clustering){features, styles->of_run, styles->run_count, k},
                           centres);
        for (int i = 0; i < styles->run_count; i++) {
            double distance = us_feature_distance(&features[i], &centres[styles->of_run[i]]);
            styles->within[k - 1] += distance * distance;
        }
        /* The two sums always add up to the total, so they have their knees in one place. */
        styles->between[k - 1] = styles->within[0] - styles->within[k - 1];
    }
    styles->knee = styles->run_count < US_LEAST_RUNS_TO_SPLIT
                       ? 1
                       : us_knee(styles->within, styles->curve_length);
    return true;
}

static void summarise(us_styles *styles, const us_measures *features, const us_measures *centres) {
    for (int i = 0; i < styles->run_count; i++) {
        us_style *style = &styles->styles[styles->of_run[i]];
        style->centre = centres[styles->of_run[i]];
        if (style->size++ == 0 ||
            us_feature_distance(&features[i], &style->centre) <
                us_feature_distance(&features[style->typical], &style->centre))
            style->typical = i;
    }
}

static void judge(us_styles *styles, const us_clustering *clustering, const us_measures *centres) {
    int least_size = us_least_style_size(styles->run_count), clear = 0;
    for (int a = 0; a < styles->count; a++) {
        us_style *style = &styles->styles[a];
        int others = 0, apart = 0;
        for (int b = 0; b < styles->count; b++)
            if (b != a && styles->styles[b].size >= least_size) {
                others++;
                apart += us_clusters_lie_apart(clustering, centres, a, b);
            }
        style->clear = styles->run_count >= US_LEAST_RUNS_TO_TRUST && style->size >= least_size &&
                       style->stability >= US_LEAST_STABILITY && others > 0 && apart == others;
        clear += style->clear;
    }
    if (styles->run_count < US_LEAST_RUNS_TO_TRUST)
        styles->verdict = US_STYLES_THIN;
    else
        styles->verdict = clear > 0 ? US_STYLES_CLEAR : US_STYLES_UNCLEAR;
}

us_styles *us_styles_find(const us_measures *features, int count, int wanted, uint64_t seed,
                          const us_work *work, us_pool *pool, us_error *error) {
    us_styles *styles = US_NEW(pool, us_styles, 1, error);
    if (!styles)
        return NULL;
    if (wanted > US_MOST_STYLES) {
        us_error_set(error, "at most %d styles can be asked for", US_MOST_STYLES);
        return NULL;
    }
    styles->run_count = count;
    styles->of_run = US_NEW(pool, int, count, error);
    styles->merges = US_NEW(pool, us_merge, count, error);
    if (!styles->of_run || !styles->merges ||
        !us_average_linkage((const double *)features, count, US_MEASURE_COUNT, work, styles->merges,
                            error) ||
        !trace_curve(styles, features, error))
        return NULL;

    styles->count = wanted ? wanted : styles->knee;
    us_clustering clustering = {features, styles->of_run, count, styles->count};
    double stability[US_MOST_STYLES];
    if (!us_cut_tree(styles->merges, count, styles->count, styles->of_run, error) ||
        !us_cluster_stability(&clustering, seed, work, stability, error))
        return NULL;
    for (int i = 0; i < styles->count; i++)
        styles->styles[i].stability = stability[i];
    us_measures centres[US_MOST_STYLES];
    us_cluster_centres(&clustering, centres);
    summarise(styles, features, centres);
    judge(styles, &clustering, centres);
    return styles;
}

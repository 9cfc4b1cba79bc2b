#include "lab/sweep/likeness.h"

#include "lab/maths/statistics.h"
#include "runtime/base/random.h"

#include <assert.h>

us_run_subset us_run_subset_of(const us_dataset *dataset, int first, int count, int style) {
    us_run_subset subset = {0};
    int64_t all = 0, met = 0;
    for (int i = first; i < first + count; i++)
        all += style < 0 || dataset->styles->of_run[i] == style;
    for (int i = first; i < first + count; i++)
        if ((style < 0 || dataset->styles->of_run[i] == style) &&
            subset.count * all <= met++ * US_COUNT(subset.runs))
            subset.runs[subset.count++] = i;
    return subset;
}

/* The mean distance to the subset, and its nearest run. */
static double distance_to(const us_dataset *dataset, const us_run_subset *subset,
                          const us_measures *features, int *nearest, double *least) {
    assert(subset->count > 0);
    double sum = 0;
    *least = INFINITY;
    *nearest = subset->runs[0];
    for (int i = 0; i < subset->count; i++) {
        double distance = us_feature_distance(features, &dataset->features[subset->runs[i]]);
        *nearest = distance < *least ? subset->runs[i] : *nearest;
        *least = fmin(*least, distance);
        sum += distance;
    }
    return sum / subset->count;
}

double us_run_subset_distance(const us_dataset *dataset, const us_run_subset *subset,
                              const us_measures *features) {
    return distance_to(dataset, subset, features, &(int){0}, &(double){0});
}

double us_run_subset_spread(const us_dataset *dataset, const us_run_subset *subset) {
    double spread = subset->count > 1 ? 0 : NAN;
    /* Each mean counts the run itself, at no distance. */
    for (int i = 0; subset->count > 1 && i < subset->count; i++)
        spread += us_run_subset_distance(dataset, subset, &dataset->features[subset->runs[i]]) /
                  (subset->count - 1);
    return spread;
}

us_likeness us_nearest_trials(const us_sweep *sweep, const us_run_subset *subset) {
    const us_dataset *dataset = sweep->plan.dataset;
    us_likeness best = {.distance = INFINITY,
                        .twin_distance = INFINITY,
                        .spread = us_run_subset_spread(dataset, subset)};
    int nearest;
    double least;
    for (int i = 0; i < sweep->trial_count; i++) {
        double mean = distance_to(dataset, subset, &sweep->trials[i].features, &nearest, &least);
        best.trial = mean < best.distance ? i : best.trial;
        best.distance = fmin(best.distance, mean);
        if (least < best.twin_distance) {
            best.twin_distance = least;
            best.twin_trial = i;
            best.twin_run = nearest;
        }
    }

    return best;
}

void us_check_against_random(const us_sweep *sweep, us_random_check *check) {
    const us_dataset *dataset = sweep->plan.dataset;
    const us_level_entry *level = sweep->plan.level;
    us_run_subset subset = us_run_subset_of(dataset, level->first, level->count, -1);
    us_measures low = dataset->measures[level->first], high = low;
    for (int i = level->first; i < level->first + level->count; i++)
        for (int m = 0; m < dataset->list.count; m++) {
            low.of[m] = fmin(low.of[m], dataset->measures[i].of[m]);
            high.of[m] = fmax(high.of[m], dataset->measures[i].of[m]);
        }
    us_random random = {dataset->settings.seed};
    double distances[2][US_RANDOM_FEATURES];
    int nearest, bots = US_MIN(sweep->trial_count, US_RANDOM_FEATURES);
    for (int i = 0; i < US_RANDOM_FEATURES; i++) {
        us_measures drawn = {0};
        for (int m = 0; m < dataset->list.count; m++) {
            double share = us_random_unit(&random);
            drawn.of[m] =
                m == US_ALL_FOUND ? share < 0.5 : low.of[m] + share * (high.of[m] - low.of[m]);
        }
        check->features[i] = us_features(&level->norm, &dataset->list, &drawn);
        distance_to(dataset, &subset, &check->features[i], &nearest, &distances[0][i]);
    }
    for (int i = 0; i < bots; i++)
        distance_to(dataset, &subset,
                    &sweep->trials[(int64_t)i * sweep->trial_count / bots].features, &nearest,
                    &distances[1][i]);
    check->of_random = us_median(distances[0], US_RANDOM_FEATURES);
    check->of_bots = us_median(distances[1], bots);
}

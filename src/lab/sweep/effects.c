#include "lab/sweep/effects.h"

#include "lab/maths/statistics.h"
#include "runtime/base/random.h"

enum { BINS = 6 };

int us_bin_count(const us_sweep *sweep, int range) {
    const us_range *r = &sweep->plan.ranges[range];
    return sweep->plan.search == US_SEARCH_GRID || r->count == 1 ? r->count : BINS;
}

int us_bin_of(const us_sweep *sweep, int range, int trial) {
    const us_range *r = &sweep->plan.ranges[range];
    double value = sweep->settings[sweep->trials[trial].setting].values[range];
    if (sweep->plan.search != US_SEARCH_GRID)
        return US_CLAMP((int)(us_range_share(r, value) * BINS), 0, BINS - 1);
    int bin = 0;
    while (r->values[bin] < value)
        bin++;
    return bin;
}

double us_bin_value(const us_sweep *sweep, int range, int bin) {
    const us_range *r = &sweep->plan.ranges[range];
    return sweep->plan.search == US_SEARCH_GRID ? r->values[bin]
                                                : us_range_value(r, (bin + 0.5) / BINS);
}

double us_range_effect(const us_sweep *sweep, int range, us_measure measure) {
    double sums[US_MOST_RANGE_STEPS] = {0}, counts[US_MOST_RANGE_STEPS] = {0}, sum = 0, squares = 0,
           count = 0, first = NAN;
    for (int i = 0; i < sweep->trial_count; i++) {
        double value = sweep->trials[i].measures.of[measure];
        if (isnan(value))
            continue;
        /* About the first value, so that equal ones leave exactly nothing. */
        first = isnan(first) ? value : first;
        value -= first;
        int bin = us_bin_of(sweep, range, i);
        sums[bin] += value;
        counts[bin]++;
        sum += value;
        squares += value * value;
        count++;
    }
    double bins = 0, between = -sum * sum / count, total = squares + between;
    for (int bin = 0; bin < US_MOST_RANGE_STEPS; bin++)
        if (counts[bin] > 0) {
            between += sums[bin] * sums[bin] / counts[bin];
            bins++;
        }
    if (count <= bins || sweep->plan.search != US_SEARCH_GRID)
        return NAN;
    double noise = (total - between) / (count - bins);
    return total > 0 ? fmax((between - (bins - 1) * noise) / (total + noise), 0) : 0;
}

double us_seed_share(const us_sweep *sweep) {
    int count = sweep->repeat_count * US_REPEATS;
    const us_trial *trials = sweep->trials + sweep->trial_count;
    us_measures centre = {0};
    for (int i = 0; i < count; i++)
        for (int m = 0; m < US_MEASURE_COUNT; m++)
            centre.of[m] += trials[i].features.of[m] / count;
    double within = 0, total = 0;
    for (int i = 0; i < count; i++) {
        double own = us_feature_distance(&trials[i].features,
                                         &sweep->settings[trials[i].setting].mean),
               all = us_feature_distance(&trials[i].features, &centre);
        within += own * own / (count - sweep->repeat_count);
        total += all * all / (count - 1);
    }
    return total > 1e-18 ? fmin(within / total, 1) : 0;
}

us_crowd us_crowd_of(const us_dataset *dataset, const us_level_entry *entry, int style) {
    us_crowd crowd = {0};
    int64_t all = 0, met = 0;
    for (int i = entry->first; i < entry->first + entry->count; i++)
        all += style < 0 || dataset->styles->of_run[i] == style;
    for (int i = entry->first; i < entry->first + entry->count; i++)
        if ((style < 0 || dataset->styles->of_run[i] == style) &&
            crowd.count * all <= met++ * US_COUNT(crowd.runs))
            crowd.runs[crowd.count++] = i;
    return crowd;
}

/* The mean distance to the crowd, and its nearest run. */
static double distance_to(const us_dataset *dataset, const us_crowd *crowd,
                          const us_measures *features, int *nearest, double *least) {
    double sum = 0;
    *least = INFINITY;
    *nearest = crowd->runs[0];
    for (int i = 0; i < crowd->count; i++) {
        double distance = us_feature_distance(features, &dataset->features[crowd->runs[i]]);
        *nearest = distance < *least ? crowd->runs[i] : *nearest;
        *least = fmin(*least, distance);
        sum += distance;
    }
    return sum / crowd->count;
}

us_likeness us_nearest_trials(const us_sweep *sweep, const us_crowd *crowd) {
    const us_dataset *dataset = sweep->plan.dataset;
    us_likeness best = {
        .distance = INFINITY, .twin_distance = INFINITY, .spread = crowd->count > 1 ? 0 : NAN};
    int nearest;
    double least;
    for (int i = 0; i < sweep->trial_count; i++) {
        double mean = distance_to(dataset, crowd, &sweep->trials[i].features, &nearest, &least);
        best.trial = mean < best.distance ? i : best.trial;
        best.distance = fmin(best.distance, mean);
        if (least < best.twin_distance) {
            best.twin_distance = least;
            best.twin_trial = i;
            best.twin_run = nearest;
        }
    }
    for (int i = 0; crowd->count > 1 && i < crowd->count; i++)
        best.spread +=
            distance_to(dataset, crowd, &dataset->features[crowd->runs[i]], &nearest, &least) /
            (crowd->count - 1);
    return best;
}

void us_check_against_random(const us_sweep *sweep, us_random_check *check) {
    const us_dataset *dataset = sweep->plan.dataset;
    const us_level_entry *entry = sweep->plan.entry;
    us_crowd crowd = us_crowd_of(dataset, entry, -1);
    us_measures low = dataset->measures[entry->first], high = low;
    for (int i = entry->first; i < entry->first + entry->count; i++)
        for (int m = 0; m < US_MEASURE_COUNT; m++) {
            low.of[m] = fmin(low.of[m], dataset->measures[i].of[m]);
            high.of[m] = fmax(high.of[m], dataset->measures[i].of[m]);
        }
    us_random random = {dataset->settings.seed};
    double distances[2][US_RANDOM_FEATURES];
    int nearest, bots = US_MIN(sweep->trial_count, US_RANDOM_FEATURES);
    for (int i = 0; i < US_RANDOM_FEATURES; i++) {
        us_measures drawn;
        for (int m = 0; m < US_MEASURE_COUNT; m++) {
            double share = us_random_unit(&random);
            drawn.of[m] =
                m == US_ALL_FOUND ? share < 0.5 : low.of[m] + share * (high.of[m] - low.of[m]);
        }
        check->features[i] = us_features(&entry->norm, dataset->settings.features, &drawn);
        distance_to(dataset, &crowd, &check->features[i], &nearest, &distances[0][i]);
    }
    for (int i = 0; i < bots; i++)
        distance_to(dataset, &crowd,
                    &sweep->trials[(int64_t)i * sweep->trial_count / bots].features, &nearest,
                    &distances[1][i]);
    check->of_random = us_median(distances[0], US_RANDOM_FEATURES);
    check->of_bots = us_median(distances[1], bots);
}

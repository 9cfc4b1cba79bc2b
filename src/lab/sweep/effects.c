#include "lab/sweep/effects.h"

enum { BINS = 6 };

int us_bin_count(const us_sweep *sweep, int range) {
    const us_range *r = &sweep->plan.space.ranges[range];
    return sweep->plan.method == US_SEARCH_GRID || r->count == 1 ? r->count : BINS;
}

int us_bin_of(const us_sweep *sweep, int range, int trial) {
    const us_range *r = &sweep->plan.space.ranges[range];
    double value = sweep->settings[sweep->trials[trial].setting].values[range];
    if (sweep->plan.method != US_SEARCH_GRID)
        return US_CLAMP((int)(us_range_share(r, value) * BINS), 0, BINS - 1);
    int bin = 0;
    while (r->values[bin] < value)
        bin++;
    return bin;
}

double us_bin_value(const us_sweep *sweep, int range, int bin) {
    const us_range *r = &sweep->plan.space.ranges[range];
    return sweep->plan.method == US_SEARCH_GRID ? r->values[bin]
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
    if (count <= bins || sweep->plan.method != US_SEARCH_GRID)
        return NAN;
    double noise = (total - between) / (count - bins);
    return total > 0 ? fmax((between - (bins - 1) * noise) / (total + noise), 0) : 0;
}

double us_seed_share(const us_sweep *sweep) {
    int count = sweep->repeat_count * US_REPEATS;
    const us_trial *trials = sweep->trials + sweep->trial_count;
    us_measures centre = {0};
    for (int i = 0; i < count; i++)
        for (int m = 0; m < US_MOST_MEASURES; m++)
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

#include "lab/styles/measures/features.h"

#include <assert.h>

const char *const us_feature_set_names[] = {"full", "partial", "custom_a", NULL};

/* Of a measure's largest value. Stretching a narrower range would make noise look like style. */
static const double least_span = 0.2;

bool us_feature_set_has(us_feature_set set, us_measure measure) {
    if (measure == US_REPEAT_GAP || measure == US_BACKTRACKS || measure == US_NEW_GROUND)
        return true;
    if (measure == US_SPEED || measure == US_ALL_FOUND)
        return set != US_FEATURES_CUSTOM;
    return set == US_FEATURES_FULL;
}

static double value_of(const us_norm *norm, const us_measures *run, int measure) {
    return isnan(run->of[measure]) ? norm->gap_without_repeats : run->of[measure];
}

us_norm us_norm_of(const us_measures *runs, int count) {
    assert(count > 0);
    us_norm norm = {0};
    for (int i = 0; i < count; i++)
        norm.gap_without_repeats = fmax(norm.gap_without_repeats, 1.25 * runs[i].of[US_REPEAT_GAP]);
    /* If nobody repeats, a bot that does is still set against a gap as long as a whole run. */
    if (norm.gap_without_repeats == 0)
        norm.gap_without_repeats = runs[0].of[US_DISTANCE] + 1;

    for (int measure = 0; measure < US_MEASURE_COUNT; measure++) {
        double least = INFINITY, most = -INFINITY, sum = 0;
        for (int i = 0; i < count; i++) {
            double value = value_of(&norm, &runs[i], measure);
            least = fmin(least, value);
            most = fmax(most, value);
            sum += value;
        }
        /* Where all agree, a bot that differs must still be some way off. */
        bool varies = most - least > 1e-9 * most;
        norm.mean.of[measure] = varies ? sum / count : most;
        norm.span.of[measure] = varies ? fmax(most - least, least_span * most) : fmax(most, 1);
    }
    return norm;
}

us_measures us_features(const us_norm *norm, us_feature_set set, const us_measures *run) {
    us_measures features = {0};
    for (int m = 0; m < US_MEASURE_COUNT; m++)
        if (us_feature_set_has(set, m))
            features.of[m] = (value_of(norm, run, m) - norm->mean.of[m]) / norm->span.of[m];
    return features;
}

double us_feature_distance(const us_measures *a, const us_measures *b) {
    double sum = 0;
    for (int m = 0; m < US_MEASURE_COUNT; m++)
        sum += (a->of[m] - b->of[m]) * (a->of[m] - b->of[m]);
    return sqrt(sum);
}

#include "lab/styles/measures/features.h"

#include <assert.h>

/* Of a measure's largest value. Stretching a narrower range would make noise look like style. */
static const double least_span = 0.2;

double us_norm_value(const us_norm *norm, const us_measures *run, int measure) {
    return !isnan(run->of[measure])   ? run->of[measure]
           : measure == US_REPEAT_GAP ? norm->gap_without_repeats
                                      : norm->mean.of[measure];
}

/* Heights may all be near 0, and are held to a stride as well. Of the user's own measures it is not
 * known where they begin, so their range stands as it is. */
static double narrowest(const us_measure_list *list, int measure, double largest, double stride) {
    return measure >= list->built_in
               ? 0
               : fmax(least_span * largest, measure >= US_THESIS_MEASURES ? stride : 0);
}

us_norm us_norm_of(const us_measure_list *list, const us_measures *runs, int count, double stride) {
    assert(count > 0);
    us_norm norm = {0};
    for (int i = 0; i < count; i++)
        norm.gap_without_repeats = fmax(norm.gap_without_repeats, 1.25 * runs[i].of[US_REPEAT_GAP]);
    /* If nobody repeats, a bot that does is still set against a gap as long as a whole run. */
    if (norm.gap_without_repeats == 0)
        norm.gap_without_repeats = runs[0].of[US_DISTANCE] + 1;

    for (int m = 0; m < list->count; m++) {
        double least = INFINITY, most = -INFINITY, sum = 0, known = 0;
        for (int i = 0; i < count; i++) {
            if (m != US_REPEAT_GAP && isnan(runs[i].of[m]))
                continue;
            double value = us_norm_value(&norm, &runs[i], m);
            least = fmin(least, value);
            most = fmax(most, value);
            sum += value;
            known++;
        }
        if (known == 0)
            least = most = 0;
        /* Where all agree, a bot that differs must still be some way off. */
        double largest = fmax(most, -least);
        bool varies = most - least > 1e-9 * largest;
        norm.mean.of[m] = varies ? sum / known : most;
        norm.span.of[m] =
            fmax(varies ? most - least : fmax(largest, 1), narrowest(list, m, largest, stride));
    }
    return norm;
}

us_measures us_features(const us_norm *norm, const us_measure_list *list, const us_measures *run) {
    us_measures features = {0};
    for (int m = 0; m < list->count; m++)
        if (list->weights[m] > 0)
            features.of[m] = list->weights[m] * (us_norm_value(norm, run, m) - norm->mean.of[m]) /
                             norm->span.of[m];
    return features;
}

double us_feature_distance(const us_measures *a, const us_measures *b) {
    double sum = 0;
    for (int m = 0; m < US_MOST_MEASURES; m++)
        sum += (a->of[m] - b->of[m]) * (a->of[m] - b->of[m]);
    return sqrt(sum);
}

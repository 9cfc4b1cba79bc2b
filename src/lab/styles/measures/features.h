/* Measures put on a common scale (Zini, 4.6.1). */
#pragma once

#include "lab/statistics/clusters/cloud.h"
#include "lab/styles/measures/choice.h"

/* What is usual among the runs of one level. */
typedef struct us_norm {
    us_measures mean, span;
    double gap_without_repeats; /* Stands for the repeat gap of a run that has none. */
} us_norm;

/* The norm of `count` runs, 1 or more. `stride` is in the level's units. */
us_norm us_norm_of(const us_measure_list *list, const us_measures *runs, int count, double stride);

/* A run's measure or, if it has none, what stands for it. */
double us_norm_value(const us_norm *norm, const us_measures *run, int measure);

/*
 * Each measure less its mean, over its span, times its weight. Within a level the distances are
 * those of scaling to [0, 1], and taking out the mean lets levels be pooled.
 */
us_measures us_features(const us_norm *norm, const us_measure_list *list, const us_measures *run);

double us_feature_distance(const us_measures *a, const us_measures *b);

/* Of the first `columns` features. */
static inline us_cloud us_feature_cloud(const us_measures *features, int count, int columns) {
    return (us_cloud){.count = count,
                      .rows = (const double *)features,
                      .columns = columns,
                      .unused = US_MOST_MEASURES - columns};
}

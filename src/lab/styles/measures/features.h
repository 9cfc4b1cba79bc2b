/* Measures put on a common scale (Zini, 4.6.1), and the sets of them that are used (4.6.2). */
#pragma once

#include "lab/styles/measures/measures.h"

typedef enum us_feature_set {
    US_FEATURES_FULL,
    US_FEATURES_PARTIAL,
    US_FEATURES_CUSTOM
} us_feature_set;

/* By us_feature_set, then NULL. */
extern const char *const us_feature_set_names[];

bool us_feature_set_has(us_feature_set set, us_measure measure);

/* What is usual among the runs of one level. */
typedef struct us_norm {
    us_measures mean, span;
    double gap_without_repeats; /* Stands for the repeat gap of a run that has none. */
} us_norm;

/* The norm of `count` runs, 1 or more. */
us_norm us_norm_of(const us_measures *runs, int count);

/*
 * Each measure less its mean, over its span; 0 for those outside the set. Within a level the
 * distances are those of scaling to [0, 1], and taking out the mean lets levels be pooled.
 */
us_measures us_features(const us_norm *norm, us_feature_set set, const us_measures *run);

double us_feature_distance(const us_measures *a, const us_measures *b);

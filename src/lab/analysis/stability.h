/* Whether clusters of runs are more than an accident of the sample. */
#pragma once

#include "lab/analysis/measures.h"
#include "lab/parallel/work.h"

enum { US_MOST_STYLES = 20, US_RESAMPLES = 100 };

typedef struct us_clustering {
    const us_measures *features;
    const int *labels;
    int count, clusters;
} us_clustering;

/* The mean of each cluster's features. */
void us_cluster_centres(const us_clustering *clustering, us_measures centres[US_MOST_STYLES]);

/*
 * For each cluster, the mean over bootstrap samples of its best Jaccard overlap with a cluster
 * found afresh (Hennig, "Cluster-wise assessment of cluster stability"). 1 is always found again.
 */
bool us_cluster_stability(const us_clustering *clustering, uint64_t seed, const us_work *work,
                          double stability[US_MOST_STYLES], us_error *error);

/*
 * Whether runs thin out between two clusters, by more than chance would give. Stability alone
 * cannot tell: a steady spread of runs is cut in much the same place every time.
 */
bool us_clusters_lie_apart(const us_clustering *clustering, const us_measures *centres, int a,
                           int b);

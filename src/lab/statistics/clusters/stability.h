/* Whether clusters of runs are more than an accident of the sample. */
#pragma once

#include "lab/statistics/clusters/grouping.h"

enum { US_MOST_STYLES = 20, US_RESAMPLES = 100 };

/*
 * For each group, the mean over bootstrap samples of its best Jaccard overlap with a group found
 * afresh (Hennig, "Cluster-wise assessment of cluster stability"). 1 is always found again.
 */
bool us_group_stability(const us_cloud *cloud, const us_grouping *grouping, uint64_t seed,
                        const us_work *work, double stability[US_MOST_STYLES], us_error *error);

/*
 * Whether points thin out between two groups, by more than chance would give. Stability alone
 * cannot tell: a steady spread is cut in much the same place every time. `from_a` and `from_b` have
 * each point's distance from the groups' centres, which lie `apart`.
 */
bool us_groups_lie_apart(const us_grouping *grouping, int a, int b, const double *from_a,
                         const double *from_b, double apart);

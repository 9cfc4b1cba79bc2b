/* A tree cut into groups, with the figures by which the cut is chosen (Zini, 4.2). */
#pragma once

#include "lab/statistics/clusters/linkage.h"

enum {
    US_LEAST_TO_SPLIT = 8, /* With fewer points, a knee or a silhouette is not looked for. */
    US_LONGEST_CURVE = 12  /* They are looked for among this many groups. */
};

typedef enum us_cut { US_CUT_KNEE, US_CUT_SILHOUETTE, US_CUT_DYNAMIC, US_CUT_GIVEN } us_cut;

/* The first three of us_cut, then NULL. */
extern const char *const us_cut_names[];

/* {0} is average linkage, cut at the knee. */
typedef struct us_grouping_settings {
    us_linkage linkage;
    us_cut cut;
    int groups;     /* For US_CUT_GIVEN. */
    int least_size; /* For US_CUT_DYNAMIC; 0 for us_least_group_size(). */
} us_grouping_settings;

typedef struct us_grouping {
    us_grouping_settings settings;
    int point_count;
    const us_merge *merges;

    /* For 1, 2, ... groups. Sums of squares are about centroids or, without rows, clustroids. */
    double within[US_LONGEST_CURVE], between[US_LONGEST_CURVE], silhouettes[US_LONGEST_CURVE];
    int curve_length;
    int knee;

    int count;
    int *labels; /* The largest group is 0; the dynamic cut leaves outliers at -1. */
    int *sizes;
    int *clustroids;   /* The member with the least sum of distances to the others. */
    double silhouette; /* Rousseeuw's mean; NAN for one group. */
} us_grouping;

/* A smaller group is a few odd points. */
int us_least_group_size(int point_count);

/* The number of groups at which a falling curve lies furthest below its chord; 1 if it is flat. */
int us_knee(const double *within, int length);

/* `merges` may be NULL, and are then made by the settings' linkage. NULL on failure. */
us_grouping *us_group(const us_cloud *cloud, const us_merge *merges, us_grouping_settings settings,
                      const us_work *work, us_pool *pool, us_error *error);

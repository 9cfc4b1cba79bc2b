/* Principal components. */
#pragma once

#include "lab/statistics/clusters/cloud.h"
#include "lab/statistics/projection/embedding.h"

enum { US_MOST_PCA_COLUMNS = 500 };

typedef struct us_pca {
    int columns;
    double *mean;
    double *axes;   /* A row each, by falling variance. The largest number in each is positive. */
    double *shares; /* Of the variance. */
} us_pca;

/* The cloud must have rows. */
bool us_pca_fit(us_pca *pca, const us_cloud *cloud, us_pool *pool, us_error *error);

/* Where a cloud's rows lie along the first axes. */
bool us_pca_places(const us_pca *pca, us_cloud cloud, int axes, us_embedding *out, us_pool *pool,
                   us_error *error);

/* The same for two. NULL on failure. */
us_point *us_pca_plane(const us_pca *pca, us_cloud cloud, us_pool *pool, us_error *error);

/* Where any row lies along one axis; 0 for an axis beyond the last. */
double us_pca_project(const us_pca *pca, const double *row, int axis);

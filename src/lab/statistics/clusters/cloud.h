/* Things to be clustered: rows of numbers, or anything whose distances are known. */
#pragma once

#include "lab/paths/geometry/distance.h"

typedef struct us_cloud {
    int count;
    const double *rows; /* `columns` numbers each, and Euclidean distances; or NULL, */
    int columns;
    const float *pairs; /* and these, by us_pair_index(). */
    const int *picks;   /* If not NULL, the cloud is only those. */
    /* In place of `pairs`, and with no picks: as SciPy has them, (0, 1), (0, 2) ... (1, 2) ... */
    const double *condensed;
    int unused; /* Numbers that follow each row, and are no part of it. */
} us_cloud;

static inline int us_cloud_pick(const us_cloud *cloud, int index) {
    return cloud->picks ? cloud->picks[index] : index;
}

static inline const double *us_cloud_row(const us_cloud *cloud, int index) {
    return cloud->rows + (size_t)us_cloud_pick(cloud, index) * (cloud->columns + cloud->unused);
}

double us_row_distance(const double *a, const double *b, int columns);
double us_cloud_distance(const us_cloud *cloud, int a, int b);

/* Gives the distances from one member to many at once. Members can be dropped from the many. */
typedef struct us_distance_scan {
    const us_cloud *cloud;
    const us_kernels *kernels;
    int width;           /* How many are left. */
    int *members;        /* In order. */
    double *coordinates; /* Theirs, a row a dimension. */
    double *penalties;   /* For the kernel `least`: 0 for each, and infinite beyond. The owner may
                            raise them. */
    size_t stride;
} us_distance_scan;

bool us_distance_scan_create(us_distance_scan *scan, const us_cloud *cloud, const us_work *work,
                             us_pool *pool, us_error *error);

/* `out` has room for us_padded_doubles() of the width. */
void us_distance_scan_from(const us_distance_scan *scan, int member, double *out);
void us_distance_scan_from_row(const us_distance_scan *scan, const double *row, double *out);

/* Drops the members whose penalties are not 0. Close up any rows of your own first. */
void us_distance_scan_compact(us_distance_scan *scan);
void us_distance_scan_compact_row(const us_distance_scan *scan, double *row);

/* `wanted` of `count` indices, drawn without repeats, in rising order; all if there are no more. */
int *us_draw_sample(int count, int wanted, uint64_t seed, us_pool *pool, us_error *error);

/* Agglomerative clustering by average linkage. */
#pragma once

#include "lab/parallel/work.h"

/* Numbered as in SciPy: points are 0 to n - 1, and merge i makes cluster n + i. a is below b. */
typedef struct us_merge {
    int a, b;
    double height;
    int size;
} us_merge;

/* Fills `count` - 1 merges, lowest first, of rows of `columns` numbers by Euclidean distance. */
bool us_average_linkage(const double *rows, int count, int columns, const us_work *work,
                        us_merge *merges, us_error *error);

/*
 * Labels each point with one of `clusters` clusters, by undoing the last merges. The largest is 0,
 * and of equal ones that with the lowest point comes first.
 */
bool us_cut_tree(const us_merge *merges, int count, int clusters, int *labels, us_error *error);

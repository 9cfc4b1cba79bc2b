/* A table's rows laid on two axes or three, by either method. */
#pragma once

#include "lab/statistics/number_table.h"
#include "lab/statistics/projection/pca.h"
#include "lab/statistics/projection/tsne.h"

/* The first table is fitted to, and the second, which may be empty, lies beside it. */
typedef struct us_projection {
    us_number_table tables[2];
    int axes;
    us_embedding places[2];
    bool by_tsne;
    us_pca pca;
    us_tsne tsne;
    double asked_perplexity;
} us_projection;

/* The tables and `axes` must be filled. `path` is the first one's, for an error. */
bool us_project_by_pca(us_projection *p, const char *path, us_error *error);
bool us_project_by_tsne(us_projection *p, double perplexity, uint64_t seed, const us_work *work,
                        us_error *error);

/* Van der Maaten and Hinton's t-SNE, on to two axes or three, with scikit-learn's schedule. */
#pragma once

#include "lab/statistics/clusters/cloud.h"
#include "lab/statistics/projection/embedding.h"

/* Each round takes every pair, so twice as many would take four times as long. */
enum { US_MOST_TSNE_POINTS = 50000 };

enum { US_USUAL_PERPLEXITY = 30 };

typedef struct us_tsne {
    us_embedding places;
    double perplexity; /* As used: at most a third of the points. */
    double divergence; /* Kullback and Leibler's. */
} us_tsne;

bool us_tsne_of(us_tsne *out, const us_cloud *cloud, int axes, double perplexity, uint64_t seed,
                const us_work *work, us_pool *pool, us_error *error);

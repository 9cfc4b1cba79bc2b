/* Things laid on a plane. */
#pragma once

#include "lab/page/plots/scatter_plot.h"
#include "lab/statistics/projection/pca.h"
#include "lab/statistics/projection/tsne.h"
#include "lab/text/json.h"

/* `side` is as in us_embedding. */
void us_pca_plot(us_text *out, const char *title, const us_pca *pca, int side,
                 const us_series *series, int count);
void us_tsne_plot(us_text *out, int side, const us_series *series, int count);

/* A note on how far to trust that plot. */
void us_tsne_note(us_text *out, const us_tsne *tsne);

/* How much each column weighs in the first components. */
void us_pca_table(us_text *out, const us_pca *pca, const char *const *headings);

/* Of the variance, in the first components. */
double us_pca_share(const us_pca *pca, int axes);

json_t *us_pca_json(const us_pca *pca, const char *const *headings);
json_t *us_tsne_json(const us_tsne *tsne);

/* The runs on two axes or three: by components that are fitted on people, and by t-SNE. */
#pragma once

#include "lab/dataset/beside.h"
#include "lab/statistics/projection/plots.h"
#include "lab/styles/report/findings.h"

typedef struct us_style_plane {
    const us_style_findings *findings;
    const us_beside *beside;
    us_pca pca;
    int *fitted_style; /* For each run; -1 for a bot's, unless all are. */
    int fitted_count;
    int axes;
    us_embedding places, beside_places;
    int *beside_styles;
    us_tsne tsne;
    us_embedding tsne_places; /* For each run; NAN outside the sample that was laid out. */
    int tsne_count;
} us_style_plane;

/* The runs that lie beside must be measured. */
bool us_style_plane_of(us_style_plane *plane, const us_style_findings *findings,
                       const us_beside *beside, int axes, const us_work *work, us_pool *pool,
                       us_error *error);

void us_style_plane_section(us_text *out, const us_style_plane *plane);
void us_style_plane_table(us_text *out, const us_style_plane *plane);

/* Adds "pca", "tsne" and "beside" to an object. */
json_t *us_with_style_plane(json_t *object, const us_style_plane *plane);

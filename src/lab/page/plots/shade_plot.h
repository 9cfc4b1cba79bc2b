/* A grid of values in Green's cube helix, which darkens evenly for any colour vision. */
#pragma once

#include "lab/page/plots/plot.h"

typedef struct us_shades {
    const char *across, *up;
    int columns, rows;
    const double *values; /* Row after row, from the bottom; NAN is left empty. */
    const char *const *column_labels, *const *row_labels; /* Either may be NULL. */
    double least, most;
    int side; /* In pixels. */
} us_shades;

void us_shade_plot(us_text *out, const us_shades *shades);

/* The colour bar. */
void us_shade_scale(us_text *out, const char *label, double least, double most);

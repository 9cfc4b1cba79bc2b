/* The share of runs that have finished, against time. */
#pragma once

#include "lab/page/markup.h"
#include "understudy/playtest.h"

typedef struct us_arrival_curve {
    const char *label, *colour;
    const us_figures *figures;
} us_arrival_curve;

/* With its legend. */
void us_arrival_plot(us_text *out, const us_arrival_curve *curves, int count);

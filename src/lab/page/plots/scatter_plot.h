/* Points in a plane, and curves through them. */
#pragma once

#include "lab/maths/point_tree.h"
#include "lab/page/plots/plot.h"

typedef enum us_mark { US_MARK_DOT, US_MARK_RING, US_MARK_SPECK, US_MARK_LINE } us_mark;

typedef struct us_series {
    const char *label, *colour; /* Without a colour it is not drawn, and only widens the axes. */
    us_mark mark;
    const us_point *points;
    int64_t count;
    const int *groups; /* If not NULL, only the points whose entry is `group`. */
    int64_t group;
} us_series;

typedef struct us_scatter {
    const char *title, *across, *up;
    const us_series *series; /* The last lies on top. A long one is thinned evenly. */
    int count;
    double marked; /* Where a dashed line stands; NAN for none. */
    bool counted;  /* The axis across is of whole numbers. */
} us_scatter;

/* A figure, with its title and legend. */
void us_scatter_plot(us_text *out, const us_scatter *scatter);

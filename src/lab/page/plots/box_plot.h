/* Distributions side by side: as boxes, and as the normal curves that fit them (Zini, 4.5.3). */
#pragma once

#include "lab/maths/statistics.h"
#include "lab/page/plots/plot.h"

typedef struct us_box_column {
    const char *label, *colour;
    us_distribution values;
} us_box_column;

typedef struct us_boxes {
    const char *measure, *across; /* The axes' names. */
    const us_box_column *columns;
    int count;
    bool trend; /* A line joins the means, with a mark a deviation above and below. */

} us_boxes;

void us_box_plot(us_text *out, const us_boxes *boxes);
void us_normal_plot(us_text *out, const us_boxes *boxes);

/* The frame of a plot: two axes from 0, with ticks and labels. */
#pragma once

#include "lab/report/markup.h"

typedef enum us_axis_kind {
    US_AXIS_NUMBER,
    US_AXIS_COUNT,
    US_AXIS_SHARE,
    US_AXIS_TIME,
    US_AXIS_BARE
} us_axis_kind;

typedef struct us_axis {
    us_axis_kind kind;
    const char *label; /* A time axis adds its unit. */
    double most;
} us_axis;

typedef struct us_plot {
    const char *label; /* For those who cannot see it. */
    int width, height; /* In pixels, at its natural size. */
    us_axis x, y;
} us_plot;

/* Rounds the axes' ends up to a tick. */
void us_plot_begin(us_text *out, us_plot *plot);
void us_plot_end(us_text *out);

/* From data to the drawing. */
double us_plot_x(const us_plot *plot, double x);
double us_plot_y(const us_plot *plot, double y);

/* One entry of a legend, which is a paragraph of class "legend". */
void us_plot_key(us_text *out, const char *colour, const char *label);

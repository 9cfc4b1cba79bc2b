/* The frame of a plot: two axes, with ticks and labels. */
#pragma once

#include "lab/page/markup.h"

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
    double most, least;
} us_axis;

typedef struct us_plot {
    const char *label; /* For those who cannot see it. */
    int width, height; /* In pixels, at its natural size. */
    us_axis x, y;
    int below; /* More room under the axis across, in pixels. */
} us_plot;

/* Rounds the axes' ends up to a tick. */
void us_plot_begin(us_text *out, us_plot *plot);
void us_plot_end(us_text *out);

/* An axis that will hold the values that it is shown. */
us_axis us_axis_for(const char *label);
void us_axis_show(us_axis *axis, double value);

/* A label under the bare axis, cut to fit `room` pixels. */
void us_plot_label(us_text *out, const us_plot *plot, double x, double room, const char *label);

/* From data to the drawing. */
double us_plot_x(const us_plot *plot, double x);
double us_plot_y(const us_plot *plot, double y);

/* One entry of a legend, which is a paragraph of class "legend". */
void us_plot_key(us_text *out, const char *colour, const char *label);

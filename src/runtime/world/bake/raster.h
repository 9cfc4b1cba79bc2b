/* Triangles into spans: for each column, the stretches of height that they pass through. */
#pragma once

#include "runtime/base/maths.h"
#include "runtime/base/memory.h"

typedef struct us_span_node {
    float low, high;
    float walkable; /* The height of its highest face that can be walked on; else -INFINITY. */
    int32_t above;  /* The next span of the column, or 0. */
} us_span_node;

typedef struct us_raster {
    int width, height;
    int32_t *lowest;     /* By column: its first span, or 0. */
    us_span_node *spans; /* From 1. */
    size_t span_count, span_capacity;
    int32_t spare;       /* Spans that were merged away, chained by `above`. */
    float *lows, *highs; /* Room for one row. */
} us_raster;

/* Free it even after a failure. */
bool us_raster_create(us_raster *raster, int width, int height, us_error *error);
void us_raster_free(us_raster *raster);

/* Frees the spans early. It can still trace. */
void us_raster_drop_spans(us_raster *raster);

/*
 * Adds a triangle whose corners are in cells. It takes every cell that it touches, so a wall holds
 * however thin it is, and a crack narrower than a cell closes. Spans that overlap become one,
 * whatever the order of the triangles.
 */
bool us_raster_add(us_raster *raster, const us_vec3 corners[3], bool walkable, us_error *error);

/* The same for one stretch of one column. `walkable` is as a span has it. */
bool us_raster_add_span(us_raster *raster, int x, int y, us_span_node span, us_error *error);

/* Is given a column that a triangle touches, and the heights between which it does. */
typedef bool us_column_taker(void *context, int x, int y, float low, float high);

/* The same cells, for another purpose. It stops when `take` returns false, and does so too. */
bool us_raster_trace(const us_raster *raster, const us_vec3 corners[3], us_column_taker *take,
                     void *context);

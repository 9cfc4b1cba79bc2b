#include "runtime/world/bake/raster.h"

#include <stdlib.h>

/* About six to a column on the largest level, and 1.6 GB. */
enum { MOST_SPANS = 100000000 };

bool us_raster_create(us_raster *raster, int width, int height, us_error *error) {
    *raster = (us_raster){.width = width, .height = height, .span_count = 1};
    if (!(raster->lowest = us_alloc((size_t)width * height, sizeof(int32_t), error)))
        return false;
    us_prefault(raster->lowest, (size_t)width * height * sizeof(int32_t));
    return (raster->lows = us_alloc(width, sizeof(float), error)) &&
           (raster->highs = us_alloc(width, sizeof(float), error));
}

void us_raster_drop_spans(us_raster *raster) {
    free(raster->lowest);
    free(raster->spans);
    raster->lowest = NULL;
    raster->spans = NULL;
}

void us_raster_free(us_raster *raster) {
    us_raster_drop_spans(raster);
    free(raster->lows);
    free(raster->highs);
    *raster = (us_raster){0};
}

/* A corner of the part of a triangle that lies in one row, as seen from the side. */
typedef struct corner {
    float x, z;
    int column;
} corner;

static inline corner corner_at(const us_raster *r, float x, float z) {
    return (corner){x, z, US_CLAMP((int)x, 0, r->width - 1)};
}

/* Where an edge that runs down the rows is at `y`; beyond either end, that end. */
static inline corner cut_at(const us_raster *r, us_vec3 a, us_vec3 b, float y) {
    if (y <= a.y || y >= b.y)
        return y <= a.y ? corner_at(r, a.x, a.z) : corner_at(r, b.x, b.z);
    float share = (y - a.y) / (b.y - a.y);
    return corner_at(r, a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share);
}

static inline void widen(const us_raster *r, int x, float enters, float leaves) {
    r->lows[x] = US_MIN(r->lows[x], US_MIN(enters, leaves));
    r->highs[x] = US_MAX(r->highs[x], US_MAX(enters, leaves));
}

/* Widens each cell's heights by the part of one edge that lies in it. */
static inline void take_edge(const us_raster *r, corner a, corner b) {
    corner left = a.x <= b.x ? a : b, right = a.x <= b.x ? b : a;
    if (left.column == right.column) {
        widen(r, left.column, left.z, right.z);
        return;
    }
    float slope = (right.z - left.z) / (right.x - left.x);
    widen(r, left.column, left.z, left.z + slope * ((float)(left.column + 1) - left.x));
    /* No cell waits for the one before it, so the compiler takes several at once. */
    for (int x = left.column + 1; x < right.column; x++)
        widen(r, x, left.z + slope * ((float)x - left.x),
              left.z + slope * ((float)(x + 1) - left.x));
    widen(r, right.column, left.z + slope * ((float)right.column - left.x), right.z);
}

/*
 * Within a cell a flat face is lowest and highest on the outline of its row's part. So following
 * that outline gives exact heights, and no polygon has to be clipped to each cell.
 */
static inline bool trace_row(const us_raster *r, const corner outline[5], int y,
                             us_column_taker *take, void *context) {
    int first = outline[0].column, last = first;
    float low = outline[0].z, high = low;
    for (int i = 1; i < 5; i++) {
        first = US_MIN(first, outline[i].column);
        last = US_MAX(last, outline[i].column);
        low = US_MIN(low, outline[i].z);
        high = US_MAX(high, outline[i].z);
    }
    /* Most parts are level, or lie in one cell. */
    bool plain = low == high || first == last;
    for (int x = first; !plain && x <= last; x++) {
        r->lows[x] = INFINITY;
        r->highs[x] = -INFINITY;
    }
    for (int i = 0; !plain && i < 5; i++)
        take_edge(r, outline[i], outline[i < 4 ? i + 1 : 0]);
    for (int x = first; x <= last; x++)
        if (!take(context, x, y, plain ? low : r->lows[x], plain ? high : r->highs[x]))
            return false;
    return true;
}

static inline void order_by_row(us_vec3 *a, us_vec3 *b) {
    us_vec3 upper = a->y <= b->y ? *a : *b, lower = a->y <= b->y ? *b : *a;
    *a = upper;
    *b = lower;
}

/* One side runs from a to c, and the other bends at b. */
static inline bool trace(const us_raster *r, const us_vec3 t[3], us_column_taker *take,
                         void *context) {
    us_vec3 a = t[0], b = t[1], c = t[2];
    order_by_row(&a, &b);
    order_by_row(&b, &c);
    order_by_row(&a, &b);
    int top = US_MAX((int)a.y, 0), bottom = c.y < 0 ? -1 : US_MIN((int)c.y, r->height - 1);
    corner straight = cut_at(r, a, c, (float)top), bend = corner_at(r, b.x, b.z),
           bent = (float)top < b.y ? cut_at(r, a, b, (float)top) : cut_at(r, b, c, (float)top);
    for (int y = top; y <= bottom; y++) {
        float next = (float)y + 1;
        corner outline[5] = {straight, bent, b.y >= (float)y && b.y <= next ? bend : bent,
                             next < b.y ? cut_at(r, a, b, next) : cut_at(r, b, c, next),
                             cut_at(r, a, c, next)};
        if (!trace_row(r, outline, y, take, context))
            return false;
        bent = outline[3];
        straight = outline[4];
    }
    return true;
}

bool us_raster_trace(const us_raster *raster, const us_vec3 corners[3], us_column_taker *take,
                     void *context) {
    return trace(raster, corners, take, context);
}

typedef struct adding {
    us_raster *raster;
    bool walkable;
    us_error *error;
} adding;

static bool make_room(us_raster *r, us_error *error) {
    if (r->span_count >= MOST_SPANS)
        return US_FAIL(error,
                       "the scene has over %d million layers of surface in all its cells; "
                       "leave out what nobody walks near, or use larger cells",
                       MOST_SPANS / 1000000);
    size_t likely = US_MIN(2 * (size_t)r->width * r->height, 1 << 20);
    return us_grow(&r->spans, &r->span_capacity, US_MAX(r->span_count + 1, likely),
                   sizeof *r->spans, error);
}

static inline bool merge_span(us_raster *r, int x, int y, float low, float high, float walkable,
                              us_error *error) {
    if (r->span_count >= r->span_capacity && !make_room(r, error))
        return false;
    int32_t *at = &r->lowest[(size_t)y * r->width + x];
    while (*at && r->spans[*at].high < low)
        at = &r->spans[*at].above;
    if (!*at || r->spans[*at].low > high) {
        int32_t added = r->spare ? r->spare : (int32_t)r->span_count++;
        r->spare = r->spare ? r->spans[added].above : 0;
        r->spans[added] = (us_span_node){low, high, walkable, *at};
        *at = added;
        return true;
    }
    us_span_node *span = &r->spans[*at];
    *span = (us_span_node){US_MIN(span->low, low), US_MAX(span->high, high),
                           US_MAX(span->walkable, walkable), span->above};
    while (span->above && r->spans[span->above].low <= span->high) {
        int32_t merged = span->above;
        us_span_node *upper = &r->spans[merged];
        *span = (us_span_node){span->low, US_MAX(span->high, upper->high),
                               US_MAX(span->walkable, upper->walkable), upper->above};
        upper->above = r->spare;
        r->spare = merged;
    }
    return true;
}

bool us_raster_add_span(us_raster *raster, int x, int y, us_span_node span, us_error *error) {
    return merge_span(raster, x, y, span.low, span.high, span.walkable, error);
}

static inline bool add_span(void *context, int x, int y, float low, float high) {
    const adding *a = context;
    return merge_span(a->raster, x, y, low, high, a->walkable ? high : -INFINITY, a->error);
}

bool us_raster_add(us_raster *raster, const us_vec3 corners[3], bool walkable, us_error *error) {
    return trace(raster, corners, add_span, &(adding){raster, walkable, error});
}

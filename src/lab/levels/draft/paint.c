#include "lab/levels/draft/paint.h"

#include "lab/levels/draft/fences.h"
#include "lab/maths/statistics.h"

#include <stdlib.h>
#include <string.h>

us_box us_box_around(const us_point *points, int count) {
    us_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < count; i++)
        box = (us_box){{fmin(box.low.x, points[i].x), fmin(box.low.y, points[i].y)},
                       {fmax(box.high.x, points[i].x), fmax(box.high.y, points[i].y)}};
    return box;
}

/* The first of `count` places, each with its centre half a step in, that is not before `at`. */
static int first_from(double at, int count) {
    return (int)fmin(fmax(ceil(at - 0.5), 0), count);
}

static int list_crossings(const us_point *corners, int count, double y, double *crossings) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        const us_point *a = &corners[i], *b = &corners[i + 1 < count ? i + 1 : 0];
        /* From the upper end, so that both of an edge's polygons get the same bits. */
        const us_point *top = a->y < b->y ? a : b, *bottom = a->y < b->y ? b : a;
        if (top->y <= y && y < bottom->y)
            crossings[found++] =
                top->x + (bottom->x - top->x) * (y - top->y) / (bottom->y - top->y);
    }
    us_sort(crossings, found);
    return found;
}

bool us_scan_polygon(us_draft *draft, const us_point *corners, int count, us_strip_visitor *visit,
                     void *context, us_error *error) {
    const int fine = US_SAMPLES_A_CELL, columns = draft->width * fine, rows = draft->height * fine;
    us_box box = us_box_around(corners, count);
    double few[16], *crossings = count <= US_COUNT(few) ? few : us_alloc(count, sizeof *few, error);
    bool ok = crossings && us_draft_spend(draft, 4.0 * count, error);
    if (!(fmax(fmax(-box.low.x, -box.low.y), fmax(box.high.x, box.high.y)) < 1e100))
        count = 0;
    int end = first_from(box.high.y * fine, rows);
    for (int row = first_from(box.low.y * fine, rows); ok && row < end; row++) {
        int found = list_crossings(corners, count, (row + 0.5) / fine, crossings), covered = 0;
        for (int i = 0; i + 1 < found; i += 2) {
            int from = first_from(crossings[i] * fine, columns),
                to = first_from(crossings[i + 1] * fine, columns);
            if (from < to)
                visit(context, row, from, to);
            covered += to - from;
        }
        ok = us_draft_spend(draft, count + 4.0 * found + covered, error);
    }
    if (crossings != few)
        free(crossings);
    return ok;
}

static bool span_cells(double low, double high, int count, int *from, int *to) {
    *from = first_from(low, count);
    *to = first_from(high, count);
    double centre = (low + high) / 2;
    if (*from >= *to && centre >= 0 && centre < count) {
        *from = (int)centre;
        *to = *from + 1;
    }
    return *from < *to;
}

bool us_cells_of_box(const us_draft *draft, us_box box, us_cell *from, us_cell *to) {
    return span_cells(box.low.x, box.high.x, draft->width, &from->x, &to->x) &&
           span_cells(box.low.y, box.high.y, draft->height, &from->y, &to->y);
}

/* Floor that is laid over a fence removes it, as it does a wall. */
static void paint_cells(us_draft *draft, int x, int y, int count, char symbol) {
    memset(us_draft_cell(draft, x, y), symbol, count);
    if (draft->fences)
        memset(draft->fences + (size_t)y * draft->width + x, 0, count);
}

bool us_paint_box(us_draft *draft, us_box box, char symbol, us_error *error) {
    us_cell from, to;
    if (!us_cells_of_box(draft, box, &from, &to))
        return true;
    for (int y = from.y; y < to.y; y++)
        paint_cells(draft, from.x, y, to.x - from.x, symbol);
    return us_draft_spend(draft, (double)(to.x - from.x) * (to.y - from.y) - 1, error);
}

typedef struct brush {
    us_draft *draft;
    char symbol;
    bool fences; /* A line along the border of cells becomes a fence. */
} brush;

static void paint_strip(void *context, int row, int from, int to) {
    const brush *b = context;
    int first = from / US_SAMPLES_A_CELL, last = (to - 1) / US_SAMPLES_A_CELL;
    paint_cells(b->draft, first, row / US_SAMPLES_A_CELL, last - first + 1, b->symbol);
}

static bool on_border(double from, double to) {
    return fabs(from - round(from)) < 1e-7 && fabs(to - from) < 1e-7;
}

/* The side of its cells along which a line runs, or US_SIDES if it runs through them. */
static us_side side_of(us_point from, us_point to, us_point inside) {
    if (on_border(from.x, to.x) == on_border(from.y, to.y))
        return US_SIDES;
    if (on_border(from.x, to.x))
        return inside.x < from.x ? US_SIDE_RIGHT : US_SIDE_LEFT;
    return inside.y < from.y ? US_SIDE_DOWN : US_SIDE_UP;
}

/* Each point is drawn a hair towards `inside`, so that an edge on a cell's border keeps to one. */
static bool trace(const brush *b, us_point from, us_point to, us_point inside, us_error *error) {
    double steps = ceil(2 * US_SAMPLES_A_CELL * hypot(to.x - from.x, to.y - from.y)) + 1;
    if (!us_draft_spend(b->draft, isfinite(steps) ? steps : INFINITY, error))
        return false;
    us_side side = b->fences ? side_of(from, to, inside) : US_SIDES;
    for (int64_t step = 0; step < (int64_t)steps; step++) {
        double share = ((double)step + 0.5) / steps;
        double x = from.x + (to.x - from.x) * share, y = from.y + (to.y - from.y) * share;
        x += inside.x < x ? -1e-6 : 1e-6;
        y += inside.y < y ? -1e-6 : 1e-6;
        if (!(x >= 0 && y >= 0 && x < b->draft->width && y < b->draft->height))
            continue;
        if (side == US_SIDES)
            paint_cells(b->draft, (int)x, (int)y, 1, b->symbol);
        else if (!us_fence_add(b->draft, (us_cell){(int)x, (int)y}, side, error))
            return false;
    }
    return true;
}

bool us_paint_fence(us_draft *draft, us_point from, us_point to, us_point inside, us_error *error) {
    return trace(&(brush){draft, '#', true}, from, to, inside, error);
}

bool us_paint_shape(us_draft *draft, const us_point *corners, int count, bool closed, char symbol,
                    us_error *error) {
    brush b = {draft, symbol, !closed && symbol == '#' && !draft->choices->guesses};
    double twice_area = 0, perimeter = 0;
    for (int i = 0; i < count; i++) {
        us_point p = corners[i], q = corners[(i + 1) % count];
        twice_area += p.x * q.y - q.x * p.y;
        perimeter += hypot(q.x - p.x, q.y - p.y);
    }
    if (closed && !us_scan_polygon(draft, corners, count, paint_strip, &b, error))
        return false;
    bool thin = fabs(twice_area) < perimeter / US_SAMPLES_A_CELL;
    us_point centre = us_box_centre(us_box_around(corners, count));
    for (int i = 0; (thin || !closed) && i < count - !closed; i++)
        if (!trace(&b, corners[i], corners[(i + 1) % count], centre, error))
            return false;
    return true;
}

bool us_draft_avoid(us_draft *draft, us_box box, us_error *error) {
    us_cell from, to;
    if (!us_cells_of_box(draft, box, &from, &to))
        return true;
    if (!draft->avoided && !(draft->avoided = US_NEW(draft->pool, uint8_t,
                                                     (size_t)draft->width * draft->height, error)))
        return false;
    for (int y = from.y; y < to.y; y++)
        memset(draft->avoided + (size_t)y * draft->width + from.x, 1, to.x - from.x);
    return us_draft_spend(draft, (double)(to.x - from.x) * (to.y - from.y), error);
}

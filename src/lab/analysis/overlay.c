#include "lab/analysis/overlay.h"

/* A start or a target out of place weighs as much as this share of the floor. */
static const double marker_weight = 0.02;

static us_vec flipped(const us_overlay *a, us_vec point) {
    return (us_vec){a->flip_x ? a->size.x - point.x : point.x,
                    a->flip_y ? a->size.y - point.y : point.y};
}

static us_vec swapped(const us_overlay *a, us_vec point) {
    return a->swap ? (us_vec){point.y, point.x} : point;
}

static us_vec point_in_old(const us_overlay *a, us_cell cell) {
    return us_add(us_scale(flipped(a, swapped(a, us_cell_centre(cell))), a->scale), a->shift);
}

us_cell us_cell_in_old(const us_overlay *a, us_cell cell) {
    return us_cell_at(point_in_old(a, cell));
}

us_cell us_cell_in_new(const us_overlay *a, us_cell cell) {
    us_vec point = us_scale(us_subtract(us_cell_centre(cell), a->shift), 1 / a->scale);
    return us_cell_at(swapped(a, flipped(a, point)));
}

bool us_is_same_place(const us_overlay *a, us_cell in_old, us_cell in_new) {
    return a->scale <= 1 ? us_same_cell(us_cell_in_old(a, in_new), in_old)
                         : us_same_cell(us_cell_in_new(a, in_old), in_new);
}

static int markers_astray(const us_overlay *a, const us_level *old, const us_level *new) {
    int astray = !us_is_same_place(a, old->start, new->start);
    for (const us_target *t = new->targets; t < new->targets + new->target_count; t++) {
        bool found = t->kind == US_FIND_PICKUP;
        for (int i = 0; !found && i < old->target_count; i++)
            found = old->targets[i].kind == t->kind &&
                    us_is_same_place(a, old->targets[i].cell, t->cell);
        astray += !found;
    }
    return astray;
}

/* The floor that only one of the two has, in the old's cells. It stops counting at `enough`. */
static double floor_apart(const us_overlay *a, const us_level *old, const us_level *new,
                          double enough) {
    double area = (double)a->scale * a->scale, apart = old->floor_count - area * new->floor_count;
    for (int y = new->floor_from.y; y <= new->floor_to.y &&apart < enough; y++)
        for (int x = new->floor_from.x; x <= new->floor_to.x; x++)
            if (us_grid_open(&new->grid, (us_cell){x, y}) &&
                !us_grid_open(&old->grid, us_cell_in_old(a, (us_cell){x, y})))
                apart += 2 * area;
    return fabs(apart);
}

typedef struct search {
    const us_level *old, *new;
    us_overlay best;
    double least;
} search;

static void try_overlay(search *s, us_overlay a) {
    double markers = marker_weight * s->old->floor_count * markers_astray(&a, s->old, s->new);
    if (markers >= s->least)
        return;
    double apart = floor_apart(&a, s->old, s->new, s->least - markers);
    if (apart + markers < s->least) {
        s->least = apart + markers;
        s->best = a;
        s->best.alike = apart < s->old->floor_count;
    }
}

/* Corner on corner, start on start, and stretched to the same size. */
static void try_placings(search *s, us_overlay a) {
    us_vec size = {(float)s->old->grid.width, (float)s->old->grid.height};
    us_vec spare = us_subtract(size, a.size);
    const us_vec shifts[] = {
        {0, 0},
        {spare.x, 0},
        {0, spare.y},
        spare,
        us_subtract(us_cell_centre(s->old->start), point_in_old(&a, s->new->start))};
    for (int i = 0; i < US_COUNT(shifts); i++) {
        a.shift = shifts[i];
        try_overlay(s, a);
    }
    a.shift = shifts[0];
    a.scale = size.x / a.size.x;
    if (size.x * a.size.y == size.y * a.size.x)
        try_overlay(s, a);
}

us_overlay us_overlay_of(const us_level *old, const us_level *new) {
    us_vec size = {(float)new->grid.width, (float)new->grid.height};
    search s = {.old = old, .new = new, .least = INFINITY};
    try_overlay(&s, (us_overlay){.size = size, .scale = 1});
    /* A level that is nearly symmetric fits its mirror image about as well, and that is no cause.
     */
    s.least /= 2;
    for (int way = 0; way < 8; way++) {
        us_overlay a = {.swap = way & 4, .flip_x = way & 1, .flip_y = way & 2, .scale = 1};
        a.size = swapped(&a, size);
        try_placings(&s, a);
    }
    return s.best;
}

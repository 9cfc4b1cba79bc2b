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

/* Of the level with less floor, the floor that the other lacks, in the old's cells. So a new wing
 * counts for nothing. It stops counting at `enough`. */
static double floor_astray(const us_overlay *a, const us_level *old, const us_level *new,
                           double enough) {
    double area = (double)a->scale * a->scale;
    double astray = fmin(old->floor_count - area * new->floor_count, 0);
    for (int y = new->floor_from.y; y <= new->floor_to.y &&astray <= enough; y++)
        for (int x = new->floor_from.x; x <= new->floor_to.x; x++)
            if (us_grid_open(&new->grid, (us_cell){x, y}) &&
                !us_grid_open(&old->grid, us_cell_in_old(a, (us_cell){x, y})))
                astray += area;
    return fmax(astray, 0);
}

typedef struct misfit {
    double floor;
    int markers;
} misfit;

typedef struct search {
    const us_level *old, *new;
    misfit plain; /* Of cell on cell. */
    us_overlay best;
    misfit least;
    double cost; /* To be beaten. */
} search;

static double cost_of(const search *s, misfit m) {
    return m.floor + marker_weight * s->old->floor_count * m.markers;
}

/* Walls that fit better never make up for markers that fit worse, or the reverse: on a level that
 * is nearly symmetric, moving one thing would then pass for mirroring all the rest. */
static void try_overlay(search *s, us_overlay a) {
    misfit m = {0, markers_astray(&a, s->old, s->new)};
    if (m.markers > s->plain.markers || cost_of(s, m) >= s->cost)
        return;
    m.floor = floor_astray(&a, s->old, s->new, fmin(s->plain.floor, s->cost));
    if (m.floor <= s->plain.floor && cost_of(s, m) < s->cost) {
        s->best = a;
        s->least = m;
        s->cost = cost_of(s, m);
    }
}

/* A small level fits within any open one, and start on start always can. So between levels of other
 * sizes, a second marker must match too, or else the walls cell on cell. */
static bool are_alike(const search *s) {
    const us_level *old = s->old, *new = s->new;
    double smaller =
        fmin(old->floor_count, (double)s->best.scale * s->best.scale * new->floor_count);
    bool same_size = old->grid.width == new->grid.width && old->grid.height == new->grid.height;
    int markers = 1 + new->target_count - new->of_kind[US_FIND_PICKUP];
    return s->least.floor < smaller / 2 &&
           (same_size || markers - s->least.markers >= 2 || s->plain.floor < smaller / 10);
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
    search s = {.old = old, .new = new, .best = {.size = size, .scale = 1}};
    s.plain = s.least =
        (misfit){floor_astray(&s.best, old, new, INFINITY), markers_astray(&s.best, old, new)};
    s.cost = cost_of(&s, s.plain) / 2;
    for (int way = 0; way < 8; way++) {
        us_overlay a = {.swap = way & 4, .flip_x = way & 1, .flip_y = way & 2, .scale = 1};
        a.size = swapped(&a, size);
        try_placings(&s, a);
    }
    s.best.alike = are_alike(&s);
    return s.best;
}

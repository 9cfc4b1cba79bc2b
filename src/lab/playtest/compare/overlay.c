#include "lab/playtest/compare/overlay.h"

/* A start or a target out of place weighs as much as this share of the floor. */
static const double marker_weight = 0.02;

static us_vec flipped(const us_overlay *o, us_vec point) {
    return (us_vec){o->flip_x ? o->size.x - point.x : point.x,
                    o->flip_y ? o->size.y - point.y : point.y};
}

static us_vec swapped(const us_overlay *o, us_vec point) {
    return o->swap ? (us_vec){point.y, point.x} : point;
}

static us_vec point_in_old(const us_overlay *o, us_cell cell) {
    return us_add(us_scale(flipped(o, swapped(o, us_cell_centre(cell))), o->scale), o->shift);
}

us_cell us_cell_in_old(const us_overlay *o, us_cell cell) {
    return us_cell_at(point_in_old(o, cell));
}

us_cell us_cell_in_new(const us_overlay *o, us_cell cell) {
    us_vec point = us_scale(us_subtract(us_cell_centre(cell), o->shift), 1 / o->scale);
    return us_cell_at(swapped(o, flipped(o, point)));
}

bool us_is_same_place(const us_overlay *o, us_cell in_old, us_cell in_new) {
    return o->scale <= 1 ? us_same_cell(us_cell_in_old(o, in_new), in_old)
                         : us_same_cell(us_cell_in_new(o, in_old), in_new);
}

static int markers_astray(const us_overlay *o, const us_level *old, const us_level *new) {
    int astray = !us_is_same_place(o, old->start, new->start);
    for (const us_target *t = new->targets; t < new->targets + new->target_count; t++) {
        bool found = t->kind == US_FIND_PICKUP;
        for (int i = 0; !found && i < old->target_count; i++)
            found = old->targets[i].kind == t->kind &&
                    us_is_same_place(o, old->targets[i].cell, t->cell);
        astray += !found;
    }
    return astray;
}

/* Of the level with less floor, the floor that the other lacks, in the old's cells. So a new wing
 * counts for nothing. It stops counting at `enough`. */
static double floor_astray(const us_overlay *o, const us_level *old, const us_level *new,
                           double enough) {
    double area = (double)o->scale * o->scale;
    double astray = fmin(old->floor_count - area * new->floor_count, 0);
    for (int y = new->floor_from.y; y <= new->floor_to.y &&astray <= enough; y++)
        for (int x = new->floor_from.x; x <= new->floor_to.x; x++)
            if (us_grid_open(&new->grid, (us_cell){x, y}) &&
                !us_grid_open(&old->grid, us_cell_in_old(o, (us_cell){x, y})))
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
static void try_overlay(search *s, us_overlay o) {
    misfit m = {0, markers_astray(&o, s->old, s->new)};
    if (m.markers > s->plain.markers || cost_of(s, m) >= s->cost)
        return;
    m.floor = floor_astray(&o, s->old, s->new, fmin(s->plain.floor, s->cost));
    if (m.floor <= s->plain.floor && cost_of(s, m) < s->cost) {
        s->best = o;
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
static void try_placings(search *s, us_overlay o) {
    us_vec size = {(float)s->old->grid.width, (float)s->old->grid.height};
    us_vec spare = us_subtract(size, o.size);
    const us_vec shifts[] = {
        {0, 0},
        {spare.x, 0},
        {0, spare.y},
        spare,
        us_subtract(us_cell_centre(s->old->start), point_in_old(&o, s->new->start))};
    for (int i = 0; i < US_COUNT(shifts); i++) {
        o.shift = shifts[i];
        try_overlay(s, o);
    }
    o.shift = shifts[0];
    o.scale = size.x / o.size.x;
    if (size.x * o.size.y == size.y * o.size.x)
        try_overlay(s, o);
}

us_overlay us_overlay_of(const us_level *old, const us_level *new) {
    us_vec size = {(float)new->grid.width, (float)new->grid.height};
    search s = {.old = old, .new = new, .best = {.size = size, .scale = 1}};
    s.plain = s.least =
        (misfit){floor_astray(&s.best, old, new, INFINITY), markers_astray(&s.best, old, new)};
    s.cost = cost_of(&s, s.plain) / 2;
    for (int way = 0; way < 8; way++) {
        us_overlay o = {.swap = way & 4, .flip_x = way & 1, .flip_y = way & 2, .scale = 1};
        o.size = swapped(&o, size);
        try_placings(&s, o);
    }
    s.best.alike = are_alike(&s);
    return s.best;
}

/*
 * Water has floors at its surface and on its bed. A swimmer who comes to the end of one goes on to
 * the floor beyond, at whatever depth that is; or at a wall, up or down to the other.
 */
#include "runtime/world/bake/brushes/brushwork.h"

/* In heights of the body each second. */
static const float swimming_speed = 4;

/* The floor of a column that is nearest in height, of those that the water leads to; or 0. */
static int swum_to(const us_brushwork *w, int floor, us_cell cell) {
    const us_baker *b = w->baker;
    const us_footing *own = &w->footings[floor];
    float height = us_grid_height(&b->grid, floor), least = INFINITY;
    int best = 0;
    us_solid_range solids = us_solids_in(b->floors, cell.x, cell.y);
    for (const us_solid *s = solids.first; s < solids.end; s++) {
        const us_footing *other = &w->footings[s->floor];
        if (!s->floor || s->floor == floor || other->lowest > own->highest ||
            other->highest < own->lowest || fabsf(s->high - height) >= least)
            continue;
        least = fabsf(s->high - height);
        best = s->floor;
    }
    return best;
}

static bool swim(us_brushwork *w, int from, int to, int side) {
    const us_baker *b = w->baker;
    us_vec3 start = us_grid_place(&b->grid, from), end = us_grid_place(&b->grid, to);
    /* It crosses from one column to the other at the height of the upper floor, if it can. */
    float across = US_MAX(w->footings[from].lowest, w->footings[to].lowest);
    us_gate gate = {US_ALWAYS, 0};
    for (int i = 0; i < 2; i++) {
        us_vec3 at = i ? end : start;
        if (fabsf(at.z - across) > b->climb)
            gate = us_gate_and(w, gate,
                               us_gate_of_room(w, us_cell_at(us_flat(at)),
                                               US_MIN(at.z, across) + b->climb,
                                               US_MAX(at.z, across), 0));
    }
    float seconds = fabsf(end.z - start.z) / (swimming_speed * b->body.height);
    return us_add_gated_link(
        w, (us_link){from, to, start.z, seconds, US_LINK_SWIM, (uint8_t)side, 0}, gate);
}

static bool leave_by(us_brushwork *w, int floor, int side) {
    const us_floors *f = w->baker->floors;
    us_cell cell = us_grid_cell(&w->baker->grid, floor),
            beyond = us_cell_step(cell, us_neighbours[side]);
    int next = f->next[floor][side], behind = f->next[floor][side ^ 2];
    if (next) {
        /* A pool with level shores has no wall to dive at, so some who come from the shore sink. */
        bool sinks =
            w->footings[floor].afloat && behind && !f->wet[behind] && (cell.x + cell.y) % 3 == 0;
        int bed = sinks && f->wet[next] ? swum_to(w, floor, cell) : 0;
        return !bed || swim(w, floor, bed, side);
    }
    int to = swum_to(w, floor, beyond);
    if (to)
        return swim(w, floor, to, side);
    /* Water may end in the air. */
    float feet = us_grid_height(&w->baker->grid, floor);
    if (us_gap_under(w, beyond, feet).top >= feet)
        return us_link_fall(
            w, (us_link){floor, .top = feet, .kind = US_LINK_DROP, .side = (uint8_t)side},
            (us_gate){US_ALWAYS, 0}, beyond, feet);
    to = swum_to(w, floor, cell);
    return !to || swim(w, floor, to, side);
}

bool us_find_swims(us_brushwork *w) {
    const us_floors *f = w->baker->floors;
    bool ok = true;
    for (int floor = 1; ok && floor < f->count; floor++)
        for (int side = 0; ok && side < 4 && f->wet[floor]; side++)
            ok = leave_by(w, floor, side);
    return ok;
}

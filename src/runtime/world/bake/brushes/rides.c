/*
 * A mover takes whoever crosses the middle of its top on to its next stop. Where it cannot, as a
 * trapdoor that slides into a wall, it lets them fall.
 */
#include "runtime/world/bake/brushes/brushwork.h"

#include "runtime/base/sort.h"

#include <stdlib.h>

/* A floor on a mover at one of its stops. */
typedef struct seat {
    int mover, stop, floor;
    int arrival; /* The same place at the next stop; or 0. */
} seat;

static int floor_near(const us_brushwork *w, us_vec3 place) {
    const us_baker *b = w->baker;
    if (!(us_length(us_flat(place)) < 1e6f))
        return 0;
    us_solid_range solids = us_solids_in(b->floors, us_floor(place.x), us_floor(place.y));
    int best = 0;
    float least = b->climb;
    for (const us_solid *s = solids.first; s < solids.end; s++)
        if (s->floor && fabsf(s->high - place.z) <= least) {
            least = fabsf(s->high - place.z);
            best = s->floor;
        }
    return best;
}

/* Whether nothing scrapes a rider off. */
static us_gate gate_of_way(us_brushwork *w, int mover, us_vec3 from, us_vec3 by) {
    us_gate gate = {US_ALWAYS, 0};
    int steps = 1 + (int)us_length3(by);
    w->effort += steps;
    for (int i = 1; i < steps && gate.formula != US_NEVER; i++) {
        us_vec3 at = us_add3(from, us_scale3(by, (float)i / (float)steps));
        us_cell cell = us_cell_at(us_flat(at));
        float feet = at.z + w->baker->climb;
        if (us_gap_under(w, cell, feet).top < at.z)
            return (us_gate){US_NEVER, 0};
        gate = us_gate_and(w, gate, us_gate_of_room(w, cell, feet, at.z, mover));
    }
    return gate;
}

typedef struct leg {
    us_brushwork *work;
    seat *seats;
    size_t count;
    int mover, stop, next;
    us_vec3 by;
} leg;

/* Of the seats that ride, or else of all: the cell of the one that is nearest to their middle. */
static us_cell middle_of(const leg *l, bool riding) {
    const us_grid *grid = &l->work->baker->grid;
    us_vec sum = {0, 0};
    float count = 0, least = INFINITY;
    us_cell best = {-1, -1};
    for (const seat *s = l->seats; s < l->seats + l->count; s++)
        if (!riding || s->arrival) {
            sum = us_add(sum, us_flat(us_grid_place(grid, s->floor)));
            count++;
        }
    for (const seat *s = l->seats; count > 0 && s < l->seats + l->count; s++) {
        float away = us_distance(us_flat(us_grid_place(grid, s->floor)), us_scale(sum, 1 / count));
        if ((!riding || s->arrival) && away < least) {
            least = away;
            best = us_grid_cell(grid, s->floor);
        }
    }
    return best;
}

/* It arrives a cell further on, so that walking on does not take it straight back. */
static bool ride(const leg *l, const seat *s, int side) {
    us_brushwork *w = l->work;
    const us_baker *b = w->baker;
    us_vec3 from = us_grid_place(&b->grid, s->floor);
    int on = b->floors->next[s->arrival][side];
    on = on && b->locks[on] == b->locks[s->arrival] ? on : s->arrival;
    us_link link = {s->floor,
                    on,
                    from.z,
                    w->scene->movers[l->mover - 1].stops[l->next].seconds,
                    US_LINK_RIDE,
                    (uint8_t)side,
                    0};
    /* The floor may be there without the mover. One that leaves with it is open to who is on it. */
    us_gate gate = us_gate_of_stops(w, l->mover, (uint64_t)1 << l->next);
    if (!w->footings[s->floor].borne && !us_leaves_at_once(w, l->mover, l->stop, l->next))
        gate = us_gate_and(w, gate, us_gate_of_stops(w, l->mover, (uint64_t)1 << l->stop));
    return us_add_gated_link(w, link, us_gate_and(w, gate, gate_of_way(w, l->mover, from, l->by)));
}

static bool fall(const leg *l, const seat *s, int side) {
    us_brushwork *w = l->work;
    us_vec3 from = us_grid_place(&w->baker->grid, s->floor);
    return !w->footings[s->floor].borne ||
           us_link_fall(
               w, (us_link){s->floor, .top = from.z, .kind = US_LINK_DROP, .side = (uint8_t)side},
               us_gate_of_stops(w, l->mover, ~((uint64_t)1 << l->stop)), us_cell_at(us_flat(from)),
               from.z - w->baker->climb);
}

static bool link_leg(leg *l) {
    us_brushwork *w = l->work;
    const us_baker *b = w->baker;
    const us_mover *m = &w->scene->movers[l->mover - 1];
    if ((l->next = us_next_stop(m, l->stop)) >= 0)
        l->by = us_subtract3(us_stop_offset(w, &m->stops[l->next]),
                             us_stop_offset(w, &m->stops[l->stop]));
    for (seat *s = l->seats; l->next >= 0 && s < l->seats + l->count; s++) {
        us_vec3 from = us_grid_place(&b->grid, s->floor);
        int to = floor_near(w, us_add3(from, l->by));
        s->arrival =
            to && to != s->floor && gate_of_way(w, l->mover, from, l->by).formula != US_NEVER ? to
                                                                                              : 0;
    }
    bool rides = middle_of(l, true).x >= 0, ok = true;
    if (!rides && l->next < 0 && !m->stops[m->stop_count - 1].gone)
        return true;
    us_cell middle = middle_of(l, rides);
    for (const seat *s = l->seats; s < l->seats + l->count; s++)
        for (int side = 0; ok && side < 4; side++) {
            us_cell cell = us_grid_cell(&b->grid, s->floor);
            if (b->floors->next[s->floor][side] &&
                (side % 2 ? cell.y == middle.y : cell.x == middle.x))
                ok = rides ? !s->arrival || ride(l, s, side) : fall(l, s, side);
        }
    return ok && us_brushwork_spend(w, (double)l->count);
}

static int seats_in_order(const void *first, const void *second) {
    const seat *a = first, *b = second;
    return a->mover != b->mover ? a->mover - b->mover
           : a->stop != b->stop ? a->stop - b->stop
                                : a->floor - b->floor;
}

/* Returns how many there are, which is no more than there are pieces. */
static size_t list_seats(const us_brushwork *w, seat *seats) {
    size_t count = 0;
    for (us_cell c = {0, 0}; c.y < w->hull.height; c.y++)
        for (c.x = 0; c.x < w->hull.width; c.x++)
            for (int32_t i = w->first_piece[us_column_index(w, c)]; i; i = w->pieces[i].next) {
                const us_piece_of_brush *p = &w->pieces[i];
                int floor =
                    p->mover && p->bears ? floor_near(w, us_raised(us_cell_centre(c), p->high)) : 0;
                if (floor && us_gap_under(w, c, p->high).top >= p->high)
                    seats[count++] = (seat){p->mover, p->stop, floor, 0};
            }
    us_stable_sort(seats, count, sizeof *seats, seats_in_order);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || seats_in_order(&seats[kept - 1], &seats[i]) != 0)
            seats[kept++] = seats[i];
    return kept;
}

bool us_find_rides(us_brushwork *w) {
    seat *seats = us_alloc(w->piece_count, sizeof *seats, w->error);
    bool ok = seats != NULL;
    for (size_t first = 0, count = ok ? list_seats(w, seats) : 0; ok && first < count;) {
        leg l = {w, seats + first, 0, seats[first].mover, seats[first].stop, .next = -1};
        while (first < count && seats[first].mover == l.mover && seats[first].stop == l.stop)
            first++, l.count++;
        ok = link_leg(&l);
    }
    free(seats);
    return ok;
}

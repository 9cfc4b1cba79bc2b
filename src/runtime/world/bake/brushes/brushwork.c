#include "runtime/world/bake/brushes/brushwork.h"

#include "runtime/world/logic/box.h"

#include <stdlib.h>

/* In looks at a column: some seconds' work. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
static const double most_effort = 5e6;
#else
static const double most_effort = 1.5e9;
#endif

bool us_brushwork_spend(us_brushwork *w, double effort) {
    w->effort += effort;
    if (w->formulas.failed)
        return US_NO_MEMORY(w->error);
    return w->effort <= most_effort ||
           US_FAIL(w->error, "the brushes overlap so much that baking would take too long; remove "
                             "copies of large ones, or use larger cells");
}

/* Whether a floor is one of so few, with no way on, that the cells may have missed the way. */
static bool is_chink(const us_brushwork *w, int floor) {
    enum { MOST = 3 };
    const us_floors *f = w->baker->floors;
    int found[MOST] = {floor}, count = 1;
    for (int i = 0; i < count; i++) {
        if (w->footings[found[i]].caught || f->first_link[found[i]] < f->first_link[found[i] + 1])
            return false;
        for (int side = 0; side < 4; side++) {
            int next = f->next[found[i]][side], k = 0;
            while (k < count && found[k] != next)
                k++;
            if (next && k == MOST)
                return false;
            if (next && k == count)
                found[count++] = next;
        }
    }
    return true;
}

/* They would be reported as traps. */
static void keep_out_of_chinks(us_brushwork *w) {
    us_baker *b = w->baker;
    us_baker_sort_links(b);
    size_t kept = 0;
    for (size_t i = 0; i < b->link_count; i++)
        if (!is_chink(w, b->links[i].to))
            b->links[kept++] = b->links[i];
    b->link_count = kept;
}

typedef struct parting {
    us_brushwork *work;
    us_cell_box box;
} parting;

static bool part_floor(void *context, int floor) {
    const parting *p = context;
    us_baker *b = p->work->baker;
    p->work->effort++;
    for (int side = 0; side < 4 && p->work->footings[floor].hangs; side++)
        if (us_box_is_level_with(p->box, us_grid_height(&b->grid, floor), &b->body))
            us_baker_cut(b, floor, side);
    return true;
}

/* Nobody walks on a net that kills, so only the spots where they land on it need be kept. */
static bool part_deadly_nets(us_brushwork *w) {
    for (int i = 0; i < w->logic.mechanism_count; i++) {
        const us_mechanism *m = &w->logic.mechanisms[i];
        if (m->kind != US_HAZARD || m->strength < US_DEADLY || m->lock)
            continue;
        parting p = {w, us_box_in_cells(w->placement, m)};
        us_floors_near(&w->baker->grid, p.box, 0.5f, part_floor, &p);
        if (!us_brushwork_spend(w, 1))
            return false;
    }
    return true;
}

bool us_brushwork_find_floors(us_brushwork *w) {
    us_baker *b = w->baker;
    if (!us_gates_start(w) || !us_fill_hull(w) || !us_lay_footings(w))
        return false;
    if (b->floors->count == 1)
        return US_FAIL(w->error, "the brushes have no floor with room for the body");
    /* A lock can test only so many counters. To lose a floor by that is an error, and to lose a
     * link is only noted. */
    if (w->formulas.cut)
        return US_FAIL(w->error, "movers that follow over %d counters overlap; part them",
                       US_MOST_TESTS);
    us_baker_join(b);
    if (!part_deadly_nets(w) || !us_find_flights(w) || !us_find_swims(w) || !us_find_rides(w))
        return false;
    keep_out_of_chinks(w);
    return true;
}

/* The floor that a pad leads to may have moved away, and then the body falls further. */
bool us_brushwork_link_arrivals(us_brushwork *w) {
    us_baker *b = w->baker;
    bool ok = true;
    for (size_t i = 0, count = b->link_count; ok && i < count; i++) {
        us_link link = b->links[i];
        if ((link.kind != US_LINK_TELEPORT && link.kind != US_LINK_JUMP_PAD) || !b->locks[link.to])
            continue;
        us_cell cell = us_grid_cell(&b->grid, link.to);
        float feet = us_grid_height(&b->grid, link.to) - b->climb;
        us_gate gate = {us_formula_of_lock(&w->formulas, &w->logic, link.lock), 0};
        ok = !w->footings[link.to].borne || us_link_fall(w, link, gate, cell, feet);
    }
    return ok;
}

bool us_brushwork_mark_doors(us_brushwork *w, us_marking *m) {
    for (int floor = 1; floor < w->baker->floors->count; floor++) {
        if (!w->baker->locks[floor])
            continue;
        if (!us_grow(&m->doors, &m->door_capacity, m->door_count + 1, sizeof *m->doors, w->error))
            return false;
        m->doors[m->door_count++] = (us_door){.lock = w->baker->locks[floor], .floor = floor};
    }
    return true;
}

void us_brushwork_free(us_brushwork *w) {
    us_raster_free(&w->hull);
    us_raster_free(&w->sight);
    us_raster_free(&w->water);
    us_formulas_free(&w->formulas);
    free(w->pieces);
    free(w->locks);
    free(w->made);
    free(w->footings);
}

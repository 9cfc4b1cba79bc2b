/* Where the body can stand or float, column by column. */
#include "runtime/world/bake/brushes/brushwork.h"

#include <stdlib.h>

/* In one gap of a column. Any more are left out. */
enum { MOST_CANDIDATES = 128, MOST_FLOORS = 20000000 };

typedef struct candidate {
    us_cell cell;
    float height, ceiling;
    us_footing footing;
} candidate;

typedef struct laying {
    us_brushwork *work;
    us_cell cell;
    us_gap gap;
    candidate near[MOST_CANDIDATES]; /* Those of the gap, in rising order. */
    int near_count;
    candidate *all;
    size_t count, capacity;
} laying;

static void offer(laying *l, float height, us_footing footing) {
    if (footing.gate.formula == US_NEVER || l->near_count == MOST_CANDIDATES ||
        height < l->gap.ground || height > l->gap.top)
        return;
    int at = l->near_count++;
    for (; at > 0 && l->near[at - 1].height > height; at--)
        l->near[at] = l->near[at - 1];
    l->near[at] = (candidate){l->cell, height, l->gap.top + l->work->baker->body.height, footing};
}

static us_gate room_at(const laying *l, float height) {
    return us_gate_of_room(l->work, l->cell, height, height, 0);
}

static void offer_top(laying *l, const us_piece_of_brush *top) {
    us_brushwork *w = l->work;
    for (int32_t i = w->first_piece[us_column_index(w, l->cell)]; i; i = w->pieces[i].next) {
        const us_piece_of_brush *p = &w->pieces[i];
        w->effort++;
        if (p->mover == top->mover && p->stop == top->stop && p->high > top->high + US_HAIR &&
            p->low < top->high + w->baker->body.height - US_HAIR)
            return;
    }
    us_gate gate = us_gate_and(w, us_gate_of_stops(w, top->mover, (uint64_t)1 << top->stop),
                               us_gate_of_room(w, l->cell, top->high, top->high, top->mover));
    const us_mover *m = &w->scene->movers[top->mover - 1];
    int next = us_next_stop(m, top->stop);
    bool rises = next >= 0 && us_leaves_at_once(w, top->mover, top->stop, next) &&
                 us_stop_offset(w, &m->stops[next]).z >
                     us_stop_offset(w, &m->stops[top->stop]).z + w->baker->climb;
    offer(l, top->high, (us_footing){gate, .borne = true, .rises = rises});
}

/* A swimmer's feet are a step under the surface, so that it gets out onto a level shore. */
static float swimming_height(const laying *l, const us_span_node *water) {
    return water->high - l->work->baker->body.step;
}

static void offer_all(laying *l, bool bears) {
    us_brushwork *w = l->work;
    const us_baker *b = w->baker;
    size_t column = us_column_index(w, l->cell);
    for (int32_t i = w->water.lowest[column]; i; i = w->water.spans[i].above) {
        const us_span_node *water = &w->water.spans[i];
        float feet = swimming_height(l, water);
        /* In water even a steep slope is a place to be. */
        bears |= feet > l->gap.ground && water->low <= l->gap.ground;
        /* A body falls through a sheet of water that cannot hold it from feet to waist. */
        if (feet > l->gap.ground + b->climb && water->high - water->low >= b->body.height / 2)
            offer(l, feet, (us_footing){room_at(l, feet), .afloat = true});
    }
    if (bears && l->gap.ground > -INFINITY)
        offer(l, l->gap.ground, (us_footing){.gate = room_at(l, l->gap.ground)});
    for (int32_t i = w->first_piece[column]; i && us_brushwork_spend(w, 1); i = w->pieces[i].next) {
        const us_piece_of_brush *p = &w->pieces[i];
        if (p->mover && p->bears)
            offer_top(l, p);
        else if (!p->mover && p->low > l->gap.ground + b->body.height)
            offer(l, p->low, (us_footing){room_at(l, p->low), .hangs = true});
    }
}

static void find_water(const laying *l, candidate *c) {
    const us_brushwork *w = l->work;

    c->footing.lowest = c->footing.highest = c->height;
    for (int32_t i = w->water.lowest[us_column_index(w, l->cell)]; i; i = w->water.spans[i].above) {
        const us_span_node *water = &w->water.spans[i];
        float highest = US_MIN(swimming_height(l, water), l->gap.top);
        if (c->height < water->low - w->baker->climb || c->height > highest)
            continue;
        c->footing.highest = highest;
        c->footing.lowest =
            c->footing.afloat ? US_MIN(US_MAX(l->gap.ground, water->low), c->height) : c->height;
    }
}

/* Those within a step of each other are one floor, at the height of the upper; but the
 * ground that a lift leaves behind is not the lift. */
static bool keep_near(laying *l) {
    us_brushwork *w = l->work;
    for (int i = 0; i < l->near_count;) {
        candidate c = l->near[i++];
        for (float most = c.height + w->baker->climb;
             i < l->near_count && l->near[i].height <= most; i++) {
            const us_footing *f = &l->near[i].footing;
            if (f->rises && !c.footing.rises && l->near[i].height > c.height + US_HAIR &&
                us_gate_and(w, c.footing.gate, f->gate).formula == US_NEVER)
                break;
            c.height = l->near[i].height;
            c.footing = (us_footing){us_gate_or(w, c.footing.gate, f->gate),
                                     .borne = c.footing.borne && f->borne, .rises = f->rises,
                                     .afloat = c.footing.afloat || f->afloat,
                                     .hangs = c.footing.hangs && f->hangs};
        }
        find_water(l, &c);
        c.footing.caught = us_is_in_net(w, l->cell, c.height);
        if (l->count == MOST_FLOORS)
            return US_FAIL(w->error,
                           "the brushes have over %d million cells of floor; use larger cells",
                           MOST_FLOORS / 1000000);
        if (!us_grow(&l->all, &l->capacity, l->count + 1, sizeof c, w->error))
            return false;
        l->all[l->count++] = c;
    }
    l->near_count = 0;
    return us_brushwork_spend(w, 10);
}

static bool search_column(laying *l) {
    const us_raster *hull = &l->work->hull;
    const us_baker *b = l->work->baker;
    float ground = -INFINITY;
    bool bears = false;
    for (int32_t i = hull->lowest[us_column_index(l->work, l->cell)];; i = hull->spans[i].above) {
        l->gap = (us_gap){ground, i ? hull->spans[i].low - b->body.height + US_HAIR : INFINITY};
        if (l->gap.top >= ground)
            offer_all(l, bears);
        if (!keep_near(l))
            return false;
        if (!i)
            return true;
        ground = hull->spans[i].high;
        bears = ground - hull->spans[i].walkable <= b->climb;
    }
}

/* A floor is the top of the solid under it, or else of a sheet in the air. */
static int fill_column(const laying *l, size_t column, int count) {
    const us_brushwork *w = l->work;
    us_floors *f = w->baker->floors;
    int32_t span = w->sight.lowest[column];
    f->first_solid[column] = count;
    for (;; f->count++) {
        const candidate *c = (size_t)f->count <= l->count ? &l->all[f->count - 1] : NULL;
        c = c && us_column_index(w, c->cell) == column ? c : NULL;
        for (; span && (!c || w->sight.spans[span].low <= c->height);
             span = w->sight.spans[span].above)
            f->solids[count++] = (us_solid){w->sight.spans[span].low, w->sight.spans[span].high, 0};
        if (!c)
            return count;
        bool rests = count > f->first_solid[column] && !f->solids[count - 1].floor &&
                     c->height - f->solids[count - 1].high <= w->baker->climb;
        count -= rests;
        f->solids[count] =
            (us_solid){rests ? f->solids[count].low : c->height, c->height, f->count};
        count++;
        f->spots[f->count] = (us_floor_spot){(uint16_t)c->cell.x, (uint16_t)c->cell.y, c->height};
        f->wet[f->count] = c->footing.highest - c->footing.lowest > w->baker->climb;
        w->baker->ceilings[f->count] = c->ceiling;
        w->footings[f->count] = c->footing;
    }
}

static bool hand_over(const laying *l) {
    us_brushwork *w = l->work;
    us_baker *b = w->baker;
    size_t columns = (size_t)w->hull.width * w->hull.height;
    if (!us_baker_reserve(b, l->count, l->count + w->sight.span_count, w->error) ||
        !(b->floors->wet = US_NEW(b->pool, bool, l->count + 1, w->error)) ||
        !(b->locks = US_NEW(&b->scratch, uint16_t, l->count + 1, w->error)) ||
        !(w->footings = us_alloc(l->count + 1, sizeof *w->footings, w->error)))
        return false;
    int solids = 0;
    for (size_t column = 0; column < columns; column++)
        solids = fill_column(l, column, solids);
    b->floors->first_solid[columns] = solids;
    for (int floor = 1; floor < b->floors->count; floor++) {
        int lock = us_gate_lock(w, w->footings[floor].gate);
        if (lock < 0 || !us_brushwork_spend(w, 1))
            return false;
        b->locks[floor] = (uint16_t)lock;
    }
    return true;
}

bool us_lay_footings(us_brushwork *w) {
    laying l = {.work = w};
    bool ok = true;
    for (l.cell.y = 0; ok && l.cell.y < w->hull.height; l.cell.y++)
        for (l.cell.x = 0; ok && l.cell.x < w->hull.width; l.cell.x++)
            ok = search_column(&l);
    ok = ok && hand_over(&l);
    free(l.all);
    return ok;
}

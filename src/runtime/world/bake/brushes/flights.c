/*
 * Drops, jumps and leaps. From each side at which a floor ends, or may end, the body walks off and
 * jumps off. It can always go slower, so it can land anywhere under the arc of its best jump.
 */
#include "runtime/world/bake/brushes/brushwork.h"

enum { MOST_KNOWN = 8 };

/* A body aims by its speed, and would hardly move towards anything nearer, in cells. */
static const float shortest_jump = 3;

typedef struct flight {
    us_brushwork *work;
    us_link link;
    int direction;
    us_cell cell;
    float height; /* That it left. */
    float far;    /* From there. */
    float feet, ground;
    float apex, turn; /* The top of its arc, and how far out that is. */
    us_gate gate;
    /* The floors of the last column that it could be on, and on what condition. */
    struct known {
        int floor, formula;
    } known[MOST_KNOWN];
    int known_count;
} flight;

static bool is_sure(const us_footing *f) {
    return f->gate.formula == US_ALWAYS && !f->borne;
}

/* Whether a floor is walked to from one that the flight has found, and needs no link. */
static bool is_known(flight *f, int floor, int formula) {
    us_brushwork *w = f->work;
    for (const struct known *k = f->known; k < f->known + f->known_count; k++)
        if ((us_grid_beside(&w->baker->grid, k->floor, f->direction) == floor ||
             (w->footings[k->floor].hangs && w->footings[floor].hangs)) &&
            (!w->footings[k->floor].caught || w->footings[floor].caught) &&
            us_gate_and(w, (us_gate){k->formula, 0}, (us_gate){formula, 0}).formula == formula)
            return true;
    return false;
}

static int landing_beyond(const flight *f, int floor) {
    const us_brushwork *w = f->work;
    for (int cells = (int)f->far; (float)cells < shortest_jump; cells++) {
        int next = us_grid_beside(&w->baker->grid, floor, f->direction);
        if (!next || w->footings[floor].caught || w->footings[next].caught ||
            w->baker->locks[next] != w->baker->locks[floor])
            break;
        floor = next;
    }
    return floor;
}

/* What a body that has jumped makes of a floor. The first column's lower ones are walked off to. */
static bool land(flight *f, int floor, us_gate gate) {
    const us_baker *b = f->work->baker;
    us_link link = f->link;
    float height = us_grid_height(&b->grid, floor);
    link.top = US_MAX(link.top, height);
    link.kind = link.top > f->height + b->climb ? US_LINK_JUMP : US_LINK_LEAP;
    if ((f->far < 2 && (f->direction >= 4 || link.kind == US_LINK_LEAP)) ||
        f->height - height > b->body.drop + b->climb)
        return true;
    link.to = landing_beyond(f, floor);
    return us_add_gated_link(f->work, link, gate);
}

/* Tries the column's floors from the top down. Sets `over` on level ground or in a net. */
static bool try_floors(flight *f, bool *over) {
    us_brushwork *w = f->work;
    bool caught = us_is_in_net(w, f->cell, f->feet);
    struct known found[MOST_KNOWN];
    int count = 0;
    us_solid_range solids = us_solids_in(w->baker->floors, f->cell.x, f->cell.y);
    for (const us_solid *s = solids.end; s-- > solids.first && s->high >= f->ground;) {
        if (!s->floor || s->high > f->feet + US_HAIR || (caught && !w->footings[s->floor].caught))
            continue;
        const us_footing *footing = &w->footings[s->floor];
        us_gate gate = us_gate_and(
            w, f->gate,
            us_gate_of_room(w, f->cell, US_MIN(s->high + w->baker->climb, f->feet), f->feet, 0));
        int formula = us_gate_and(w, gate, footing->gate).formula;
        if (!is_known(f, s->floor, formula) && !land(f, s->floor, gate))
            return false;
        if (count < MOST_KNOWN)
            found[count++] = (struct known){s->floor, formula};
        *over = is_sure(footing) && !footing->caught && s->high >= f->height - w->baker->climb;
        if (is_sure(footing) || footing->hangs)
            break;
    }
    *over |= caught;
    for (f->known_count = 0; f->known_count < count; f->known_count++)
        f->known[f->known_count] = found[f->known_count];
    return true;
}

static float sag(const us_body_rules *body, float from_apex) {
    return 4 * US_MAX(body->jump, body->height / 4) * (from_apex / body->leap) *
           (from_apex / body->leap);
}

/* A ceiling ends the rise early. To get under one that the arc is above, it has jumped sooner. */
static void keep_under(flight *f, float top) {
    const us_body_rules *body = &f->work->baker->body;
    if (top >= f->feet)
        return;
    if (body->leap > 0 && f->far > 0 && top < f->apex - sag(body, f->far - f->turn)) {
        f->turn = f->far - sqrtf((f->apex - top) / sag(body, 1));
        f->feet = top;
        return;
    }
    float share = body->jump > 0 ? US_CLAMP((top - f->height) / body->jump, 0, 1) : 0;
    f->turn = US_MAX(f->far, body->leap / 2 * (1 - sqrtf(1 - share)));
    f->feet = f->apex = top;
}

/* Moves on by a cell. Returns whether there is room. */
static bool fly_on(flight *f) {
    us_brushwork *w = f->work;
    const us_body_rules *body = &w->baker->body;
    us_cell last = f->cell;
    float before = f->feet;
    f->far += f->direction < 4 ? 1 : 1.4142135f;
    f->cell = us_cell_step(f->cell, us_neighbours[f->direction]);
    if (f->far > US_MAX(f->turn, 1.5f))
        f->feet = f->apex - sag(body, f->far - f->turn);
    us_gap gap = us_gap_under(w, f->cell, f->feet);
    if (gap.ground > gap.top || gap.top < f->ground)
        return false;
    keep_under(f, gap.top);
    if (f->feet < before && f->far > 1.5f)
        f->gate = us_gate_and(w, f->gate,
                              us_gate_of_room(w, last, US_MAX(f->feet, f->ground), before, 0));
    f->ground = gap.ground;
    f->link.top = US_MAX(f->link.top, gap.ground);
    f->gate = us_gate_and(w, f->gate, us_gate_of_room(w, f->cell, f->feet, f->feet, 0));
    return f->gate.formula != US_NEVER;
}

static bool jump_off(us_brushwork *w, int floor, int side, int direction) {
    const us_baker *b = w->baker;
    float height = us_grid_height(&b->grid, floor), top = height + b->body.jump;
    flight f = {w,
                {floor, .top = height, .side = (uint8_t)side},
                direction,
                us_grid_cell(&b->grid, floor),
                height,
                0,
                top,
                height,
                top,
                b->body.leap / 2,
                {US_ALWAYS, 0},
                {{floor, US_ALWAYS}},
                1};
    keep_under(&f, b->ceilings[floor] - b->body.height);
    /* No body aims further than us_jump_range(), and a swimmer only climbs out. */
    float farthest = b->floors->wet[floor] || b->body.leap == 0
                         ? 1
                         : b->body.leap + 4 * (float)b->floors->margin + 3;
    for (bool over = false; !over && f.far < farthest && fly_on(&f);) {
        if (!try_floors(&f, &over))
            return false;
    }
    return us_brushwork_spend(w, 10 * f.far);
}

bool us_link_fall(us_brushwork *w, us_link link, us_gate gate, us_cell cell, float feet) {
    const us_baker *b = w->baker;
    float ground = us_gap_under(w, cell, feet).ground;
    us_solid_range solids = us_solids_in(b->floors, cell.x, cell.y);
    for (const us_solid *s = solids.end; s-- > solids.first && s->high >= ground;) {
        if (!s->floor || s->high > feet + US_HAIR || feet - s->high > b->body.drop + b->climb)
            continue;
        const us_footing *footing = &w->footings[s->floor];
        link.to = s->floor;
        us_gate room = us_gate_of_room(w, cell, US_MIN(s->high + b->climb, feet), feet, 0);
        if (link.to != b->floors->next[link.from][link.side] &&
            !us_add_gated_link(w, link, us_gate_and(w, gate, room)))
            return false;
        /* Of two ways down by one side a body could take only the first. */
        if (footing->hangs ||
            (!b->locks[link.to] && link.to != b->floors->next[link.from][link.side]))
            break;
    }
    return true;
}

static bool has_floor_on(const us_brushwork *w, us_cell cell, float ground, float feet) {
    us_solid_range solids = us_solids_in(w->baker->floors, cell.x, cell.y);
    for (const us_solid *s = solids.first; s < solids.end; s++)
        if (s->floor && s->high >= ground && s->high <= feet + US_HAIR)
            return true;
    return false;
}

/* It slides down what is too steep to stand on. */
static bool walk_off(us_brushwork *w, int floor, int side) {
    const us_baker *b = w->baker;
    float feet = us_grid_height(&b->grid, floor), ground = feet;
    us_link link = {floor, .top = feet, .kind = US_LINK_DROP, .side = (uint8_t)side};
    us_cell cell = us_grid_cell(&b->grid, floor);
    us_gate gate = {US_ALWAYS, 0};
    for (int far = 0; (float)far < 8 * b->body.height; far++) {
        cell = us_cell_step(cell, us_neighbours[side]);
        us_gap gap = us_gap_under(w, cell, feet);
        if (gap.top < ground || gap.ground == -INFINITY)
            return gap.top < ground || us_link_fall(w, link, gate, cell, feet);
        if (has_floor_on(w, cell, gap.ground, feet))
            return us_link_fall(w, link, gate, cell, feet);
        gate = us_gate_and(w, gate, us_gate_of_room(w, cell, gap.ground, feet, 0));
        if (link.top - gap.ground > b->body.drop || us_is_in_net(w, cell, gap.ground))
            break;
        feet = ground = gap.ground;
    }
    return true;
}

/* A column may have two floors that are within a step, and only the lower is joined. */
static bool step_up(us_brushwork *w, int floor, int side) {
    const us_baker *b = w->baker;
    float feet = us_grid_height(&b->grid, floor);
    us_cell cell = us_cell_step(us_grid_cell(&b->grid, floor), us_neighbours[side]);
    us_solid_range solids = us_solids_in(b->floors, cell.x, cell.y);
    for (const us_solid *s = solids.first; s < solids.end; s++)
        if (s->floor && s->floor != b->floors->next[floor][side] && s->high > feet + US_HAIR &&
            s->high <= feet + b->climb && s->high + b->body.height <= b->ceilings[floor])
            return us_add_gated_link(
                w, (us_link){floor, s->floor, feet, 0, US_LINK_ONE_WAY, (uint8_t)side, 0},
                (us_gate){US_ALWAYS, 0});
    return true;
}

static bool may_end(const us_brushwork *w, int floor, int side) {
    int next = w->baker->floors->next[floor][side];
    const us_footing *own = &w->footings[floor], *beside = &w->footings[next];
    return !next || (beside->borne && !own->borne) || (beside->caught && !own->caught) ||
           (beside->gate.formula != US_ALWAYS && beside->gate.formula != own->gate.formula);
}

bool us_find_flights(us_brushwork *w) {
    const us_floors *f = w->baker->floors;
    bool ok = true;
    for (int floor = 1; ok && floor < f->count; floor++)
        for (int side = 0; ok && side < 4 && !w->footings[floor].hangs; side++) {
            if (!may_end(w, floor, side))
                continue;
            int before = (side + 3) % 4;
            if (f->wet[floor])
                ok = !w->footings[floor].afloat || jump_off(w, floor, side, side);
            else
                ok = step_up(w, floor, side) && walk_off(w, floor, side) &&
                     jump_off(w, floor, side, side) && jump_off(w, floor, side, 4 + side) &&
                     (may_end(w, floor, before) || jump_off(w, floor, side, 4 + before));
        }
    return ok;
}

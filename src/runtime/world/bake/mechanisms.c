#include "runtime/world/bake/mechanisms.h"

#include "runtime/world/logic/box.h"
#include "runtime/world/logic/logic.h"

/* In place of a lock: the side is barred for good. */
enum { ALWAYS = 1 };

typedef struct linking {
    us_baker *baker;
    const us_logic *logic;
    uint16_t (*bars)[4]; /* By floor and side of leaving: 0, ALWAYS, or the lock that lifts it. */
    int32_t *pads;       /* By floor: the mechanism, plus 1. */
    int32_t *arrivals;   /* By mechanism. */
    bool *landed;        /* By floor: a jump ends there, on a pad, which is then its only way on. */

    int index;
    us_cell_box box;
} linking;

static bool is_inside(const linking *l, int floor) {
    us_vec3 place = us_grid_place(&l->baker->grid, floor);
    return us_distance(us_flat(place), us_box_nearest(l->box, us_flat(place))) == 0 &&
           us_box_is_level_with(l->box, place.z, &l->baker->body);
}

static void bar(linking *l, int floor, int side) {
    int lock = l->logic->mechanisms[l->index].lock;
    uint16_t *own = &l->bars[floor][side];
    *own = lock && *own != ALWAYS ? (uint16_t)lock : ALWAYS;
}

/* For each floor in the box or beside it. */
static bool mark_barrier(void *context, int floor) {
    linking *l = context;
    const us_mechanism *m = &l->logic->mechanisms[l->index];
    us_vec3 place = us_grid_place(&l->baker->grid, floor);
    bool inside = is_inside(l, floor);
    for (int side = 0; side < 4 && us_box_is_level_with(l->box, place.z, &l->baker->body); side++) {
        us_vec beyond = us_add(us_flat(place), us_side_direction(side));
        bool leads_in = us_distance(beyond, us_box_nearest(l->box, beyond)) == 0;
        if (inside != leads_in && (inside ? m->no_exit >> side : m->no_entry >> (side ^ 2)) & 1)
            bar(l, floor, side);
    }
    return true;
}

static us_floor_visitor mark_pad;

/* There is no floor in its shaft, so it lets a rider off at the nearest that is about as high. */
static bool mark_lift(linking *l, us_vec3 to, us_error *error) {
    const us_baker *b = l->baker;
    bool near = fabsf(to.x) < 1e6f && fabsf(to.y) < 1e6f;
    l->arrivals[l->index] =
        near ? us_floor_under(&b->grid, to, (int)(3 * b->body.height), b->body.height / 2) : 0;
    return l->arrivals[l->index]
               ? us_floors_near(&b->grid, l->box, b->body.radius + 0.5f, mark_pad, l)
               : US_FAIL(error, "%s has no floor where it stops; make it reach from one to another",
                         us_mechanism_words_of(&l->logic->mechanisms[l->index]).text);
}

static bool mark_pad(void *context, int floor) {
    linking *l = context;
    if (us_box_is_level_with(l->box, us_grid_height(&l->baker->grid, floor), &l->baker->body))
        l->pads[floor] = l->index + 1;
    return true;
}

/* The floor that a body falls to from a point; 0 if there is none. */
static int floor_below(const us_baker *b, us_vec3 point) {
    int floor = 0;
    us_solid_range solids = us_solids_in(b->floors, us_floor(point.x), us_floor(point.y));
    for (const us_solid *s = solids.first; s < solids.end && s->high <= point.z + b->climb; s++)
        floor = s->floor;
    return floor;
}

static bool mark(linking *l, const us_placement *placement, us_error *error) {
    const us_baker *b = l->baker;
    const us_mechanism *m = &l->logic->mechanisms[l->index];
    l->box = us_box_in_cells(placement, m);
    if (m->kind == US_BARRIER)
        return us_floors_near(&b->grid, l->box, 1, mark_barrier, l);
    if (m->kind == US_LIFT && b->floors->baked)
        return mark_lift(l, us_point_in_cells(placement, m->to), error);
    us_vec3 to = us_point_in_cells(placement, m->to);
    bool baked = b->floors->baked, near = fabsf(to.x) < 1e6f && fabsf(to.y) < 1e6f;
    int below = near && baked ? floor_below(b, to) : 0;
    l->arrivals[l->index] =
        near && !below
            ? us_floor_under(&b->grid, to, baked ? 3 * b->floors->margin + 2 : 0, INFINITY)
            : below;
    if (!l->arrivals[l->index])
        return US_FAIL(error, "%s leads to (%d, %d), where there is no floor",
                       us_mechanism_words_of(m).text, (int)m->to[0],
                       (int)m->to[baked ? us_depth_axis(placement->up) : 1]);
    return us_floors_near(&b->grid, l->box, baked ? b->body.radius + 0.5f : 0, mark_pad, l);
}

/* The pad that a move comes onto, or NULL. */
static const us_mechanism *pad_entered(const linking *l, int from, int to) {
    return l->pads[to] && l->pads[to] != l->pads[from] ? &l->logic->mechanisms[l->pads[to] - 1]
                                                       : NULL;
}

static us_link by_pad(const linking *l, us_link link, const us_mechanism *pad) {
    if (!link.lock && l->baker->locks)
        link.lock = l->baker->locks[link.to];
    link.to = l->arrivals[pad - l->logic->mechanisms];
    link.kind = pad->kind == US_TELEPORTER ? US_LINK_TELEPORT
                : pad->kind == US_LIFT     ? US_LINK_RIDE
                                           : US_LINK_JUMP_PAD;
    link.seconds = pad->kind == US_TELEPORTER ? 0 : pad->seconds;
    link.lock = pad->lock ? (uint16_t)pad->lock : link.lock;
    l->baker->floors->has_teleports |= pad->kind == US_TELEPORTER;
    return link;
}

static bool is_jump(const us_link *link) {
    return link->kind == US_LINK_JUMP || link->kind == US_LINK_LEAP;
}

/* On baked floors a body picks its jump by where that lands, so it must land on the pad itself. */
static bool link_landings(linking *l, const us_link *links, size_t count, us_error *error) {
    us_baker *b = l->baker;
    for (size_t i = 0; b->floors->baked && i < count; i++) {
        const us_mechanism *pad = pad_entered(l, links[i].from, links[i].to);
        l->landed[links[i].to] |= pad && !pad->lock && is_jump(&links[i]);
    }
    for (int i = 0; i < l->logic->mechanism_count; i++)
        l->landed[l->arrivals[i]] = false;
    for (int floor = 1; floor < b->floors->count; floor++)
        for (uint8_t side = 0; l->landed[floor] && side < 4; side++) {
            us_link link = {floor, floor, us_grid_height(&b->grid, floor), .side = side};
            if (!us_baker_add_link(b, by_pad(l, link, &l->logic->mechanisms[l->pads[floor] - 1]),
                                   error))
                return false;
        }
    return true;
}

/* Adds what a step or a link has become. A pad with a lock is plain floor while that is shut, so
 * the way over it stays, for a body that is careful. */
static bool relink(linking *l, us_link link, bool walked, us_error *error) {
    const us_mechanism *pad = pad_entered(l, link.from, link.to);
    int bar = l->bars[link.from][link.side];
    if (bar == ALWAYS || l->landed[link.from])
        return true;
    link.lock = bar ? (uint16_t)bar : link.lock;
    pad = l->landed[link.to] && is_jump(&link) ? NULL : pad;
    return (!pad || us_baker_add_link(l->baker, by_pad(l, link, pad), error)) &&
           (walked || (pad && !pad->lock) || us_baker_add_link(l->baker, link, error));
}

static bool is_plain_step(const linking *l, int from, int to, int side) {
    const us_mechanism *pad = pad_entered(l, from, to);
    return !l->bars[from][side] && !l->landed[from] && (!pad || pad->lock);
}

/* Both ways between a floor and the one on its side. */
static bool relink_step(linking *l, int floor, int side, us_error *error) {
    us_baker *b = l->baker;
    int next = b->floors->next[floor][side];
    bool walked = is_plain_step(l, floor, next, side) && is_plain_step(l, next, floor, side ^ 2);
    if (!walked)
        us_baker_cut(b, floor, side);
    us_link there = {floor,         next, us_grid_height(&b->grid, floor), 0, US_LINK_ONE_WAY,
                     (uint8_t)side, 0},
            back = {next, floor,           us_grid_height(&b->grid, next),
                    0,    US_LINK_ONE_WAY, (uint8_t)(side ^ 2),
                    0};
    return relink(l, there, walked, error) && relink(l, back, walked, error);
}

bool us_baker_link_mechanisms(us_baker *b, const us_logic *logic, const us_placement *placement,
                              us_error *error) {
    linking l = {b, logic, .index = 0};
    while (l.index < logic->mechanism_count &&
           !us_mechanism_is_of_links(&logic->mechanisms[l.index]))
        l.index++;
    if (l.index == logic->mechanism_count)
        return true;
    int count = b->floors->count;
    size_t link_count = b->link_count;
    const us_link *links = us_pool_copy(&b->scratch, b->links, link_count, sizeof *links, error);
    bool ok = links && (l.bars = us_pool_alloc(&b->scratch, count, sizeof *l.bars, error)) &&
              (l.landed = US_NEW(&b->scratch, bool, count, error)) &&
              (l.pads = US_NEW(&b->scratch, int32_t, count, error)) &&
              (l.arrivals = US_NEW(&b->scratch, int32_t, logic->mechanism_count, error));
    for (; ok && l.index < logic->mechanism_count; l.index++)
        ok = !us_mechanism_is_of_links(&logic->mechanisms[l.index]) || mark(&l, placement, error);
    b->link_count = 0;
    ok = ok && link_landings(&l, links, link_count, error);
    for (size_t i = 0; ok && i < link_count; i++)
        ok = links[i].kind == US_LINK_TELEPORT ? us_baker_add_link(b, links[i], error)
                                               : relink(&l, links[i], false, error);
    for (int floor = 1; ok && floor < count; floor++)
        for (int side = 0; ok && side < 2; side++)
            ok = !b->floors->next[floor][side] || relink_step(&l, floor, side, error);
    return ok;
}

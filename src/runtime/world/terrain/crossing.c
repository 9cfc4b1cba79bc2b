/*
 * The body keeps to the floors' own ways: it passes a side only to the floor beside, or by a link.
 * So it gets to exactly the places that a search does.
 */
#include "runtime/world/terrain/crossing.h"

#include "runtime/world/body.h"

/* Baked floors already keep the body's width from walls. This only rounds their corners. */
static const float baked_radius = 0.2f;

typedef struct attempt {
    const us_terrain *terrain;
    const us_effort *effort;
    us_vec aim;
} attempt;

/* Where leaving by a side leads. */
typedef struct way_out {
    int floor; /* 0 if it is barred. */
    const us_link *link;
} way_out;

static const us_link *chosen_link(const attempt *a, int from, int side, bool jumped) {
    const us_grid *grid = &a->terrain->level->grid;
    const us_link *best = NULL;
    float least = INFINITY;
    us_link_range links = us_links_from(grid->floors, from);
    for (const us_link *link = links.first; !a->effort->careful && link < links.end; link++) {
        if (link->side != side || !us_link_is_open(grid, link) ||
            (link->kind == US_LINK_LEAP && !jumped))
            continue;
        /* One who has not jumped walks on, where there is floor. */
        if (!jumped && link->kind == US_LINK_JUMP && grid->open[grid->floors->next[from][side]])
            continue;
        float miss = us_distance(a->aim, us_flat(us_grid_place(grid, link->to))) +
                     (us_link_needs_jump(grid->floors, link) == jumped ? 0 : 4 * US_LONGEST_SIDE);
        best = miss < least ? link : best;
        least = US_MIN(miss, least);
    }
    return best;
}

static bool is_barred(const attempt *a, int floor) {
    const us_terrain *t = a->terrain;
    return us_terrain_shut(t, floor) || (us_fitting_at(t->level, floor).kind == US_FIT_CRAWL &&
                                         !t->body.crouched && !a->effort->stoops);
}

static way_out way_out_of(const attempt *a, int from, int side) {
    const us_terrain *t = a->terrain;
    const us_link *link = chosen_link(a, from, side, t->body.jumped);
    int to = link ? link->to : t->level->grid.floors->next[from][side];
    float z = t->body.position.z, grip = us_grip(t->level);
    bool within_reach =
        !link || (link->kind == US_LINK_LIFT ? fabsf(us_terrain_floor(t, to) - z) <= grip
                                             : z + grip >= link->top);
    return (way_out){within_reach && !is_barred(a, to) ? to : 0, link};
}

/* Whether it leads to the next cell, as walking and most drawn links do, and not further off. */
static bool is_a_step(const us_grid *grid, way_out way) {
    if (!way.link)
        return way.floor != 0;
    us_cell beside =
        us_cell_step(us_grid_cell(grid, way.link->from), us_neighbours[way.link->side]);
    return way.link->kind != US_LINK_TELEPORT && !us_link_carries(way.link) &&
           us_same_cell(beside, us_grid_cell(grid, way.floor));
}

/* Which of the eight cells round the body's own it may overlap. Returns whether all. */
static bool look_round(const attempt *a, bool open[8]) {
    const us_grid *grid = &a->terrain->level->grid;
    int steps[4];
    bool all = true;
    for (int side = 0; side < 4; side++) {
        way_out way = way_out_of(a, a->terrain->body.floor, side);
        all &= open[side] = way.floor != 0;
        steps[side] = open[side] && is_a_step(grid, way) ? way.floor : 0;
    }
    for (int one = 0; one < 4; one++) {
        int other = (one + 1) % 4;
        all &= open[4 + one] =
            (steps[one] && way_out_of(a, steps[one], other).floor) ||
            (steps[other] && way_out_of(a, steps[other], one).floor) ||
            (grid->floors->baked && open[one] && open[other] && !steps[one] && !steps[other]);
    }
    return all;
}

/* Moves the body to `value` along one axis, unless that takes it over a side that is barred. */
static bool cross(us_terrain *t, const attempt *a, int axis, float value) {
    const us_grid *grid = &t->level->grid;
    us_terrain_body *b = &t->body;
    float *own = axis ? &b->position.y : &b->position.x;
    if (us_floor(value) != us_floor(*own)) {
        int side = axis + (value < *own ? 2 : 0);
        way_out out = way_out_of(a, b->floor, side);
        if (!out.floor)
            return false;
        if (is_a_step(grid, out))
            b->floor = out.floor;
        else
            b->link = out.link;
        b->jumped &= !out.link;
        /* On fine cells a tick may go down several steps, and that is no fall. */
        if (!out.link && b->medium != US_MEDIUM_AIR && b->medium != US_MEDIUM_LADDER)
            b->position.z = us_terrain_floor(t, b->floor);
    }
    *own = value;
    return true;
}

/* How far through a move along one axis the body leaves its cell; 1 or more if it does not. */
static float share_to_side(float from, float to) {
    return from == to ? 1 : ((float)(us_floor(from) + (to > from)) - from) / (to - from);
}

void us_terrain_slide(us_terrain *t, const us_effort *effort, us_vec by, us_vec aim) {
    attempt a = {t, effort, aim};
    us_terrain_body *b = &t->body;
    bool open[8];
    float radius = t->level->grid.floors->baked ? baked_radius : t->radius;
    us_vec to = look_round(&a, open) ? us_add(us_flat(b->position), by)
                                     : us_body_slide_among(open, us_flat(b->position), radius, by);
    /* Over a corner, the side that it comes to first; and again if that was barred from there. */
    const float ends[2] = {to.x, to.y};
    int first = share_to_side(b->position.y, to.y) < share_to_side(b->position.x, to.x);
    bool over = cross(t, &a, first, ends[first]);
    if (!b->link && cross(t, &a, !first, ends[!first]) && !b->link && !over)
        cross(t, &a, first, ends[first]);
}

float us_terrain_hop(us_terrain *t, int side, bool jump, bool *teleported) {
    const us_grid *grid = &t->level->grid;
    attempt a = {t, &(us_effort){.stoops = true}, us_flat(t->body.position)};
    const us_link *link = grid->floors ? chosen_link(&a, t->body.floor, side, jump) : NULL;
    int to = link ? link->to : us_grid_beside(grid, t->body.floor, side);
    if (is_barred(&a, to))
        return -1;
    t->body.floor = to;
    t->body.position = us_grid_place(grid, to);
    *teleported = link && link->kind == US_LINK_TELEPORT;
    return link ? link->seconds : 0;
}

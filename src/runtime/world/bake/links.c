/*
 * The ways between floors that are not walked. Drops, jumps and leaps are found by a probe: from
 * each side at which a floor ends, the body is moved out over the cells beyond until it meets
 * something or lands.
 */
#include "runtime/world/bake/baker.h"

#include "runtime/base/sort.h"

bool us_baker_add_link(us_baker *b, us_link link, us_error *error) {
    float from = us_grid_height(&b->grid, link.from), to = us_grid_height(&b->grid, link.to),
          gravity = us_gravity(b->body.height);
    if (link.kind == US_LINK_LADDER)
        link.seconds = fabsf(to - from) / us_ladder_speed(b->body.height);
    else if (link.kind <= US_LINK_LEAP)
        link.seconds = sqrtf(2 * US_MAX(link.top - from, 0) / gravity) +
                       sqrtf(2 * US_MAX(link.top - to, 0) / gravity);
    if (!us_grow(&b->links, &b->link_capacity, b->link_count + 1, sizeof link, error))
        return false;
    b->links[b->link_count++] = link;
    b->floors->links = b->links;
    b->has_had_links = true;
    return true;
}

static int links_in_order(const void *first, const void *second) {
    const us_link *a = first, *b = second;
    if (a->from != b->from || a->side != b->side)
        return a->from != b->from ? a->from - b->from : a->side - b->side;
    if (a->kind != b->kind || a->to != b->to)
        return a->kind != b->kind ? a->kind - b->kind : a->to - b->to;
    return (a->top > b->top) - (a->top < b->top);
}

void us_baker_sort_links(us_baker *b) {
    us_floors *f = b->floors;
    /* The list starts as zeros, which take no memory until they are written. */
    if (!b->has_had_links)
        return;
    us_stable_sort(b->links, b->link_count, sizeof *b->links, links_in_order);
    size_t link = 0;
    for (int floor = 0; floor <= f->count; floor++) {
        while (link < b->link_count && b->links[link].from < floor)
            link++;
        f->first_link[floor] = (int32_t)link;
    }
}

void us_baker_cut(us_baker *b, int floor, int side) {
    int32_t(*next)[4] = b->floors->next;
    next[next[floor][side]][(side + 2) % 4] = 0;
    next[floor][side] = 0;
}

bool us_baker_make_pads(us_baker *b, const int32_t *leads_to, us_error *error) {
    us_floors *f = b->floors;
    size_t kept = 0;
    for (size_t i = 0; i < b->link_count; i++) {
        us_link link = b->links[i];
        if (leads_to[link.to])
            link = (us_link){link.from,        leads_to[link.to], link.top, 0,
                             US_LINK_TELEPORT, link.side,         link.lock};
        if (!leads_to[link.from])
            b->links[kept++] = link;
    }
    b->link_count = kept;
    for (int floor = 1; floor < f->count; floor++)
        for (uint8_t side = 0; side < 4; side++) {
            int pad = f->next[floor][side];
            f->has_teleports |= leads_to[floor] != 0;
            if (leads_to[floor] || !leads_to[pad])
                continue;
            us_baker_cut(b, floor, side);
            us_link link = {floor, leads_to[pad], f->spots[floor].height, 0, US_LINK_TELEPORT, side,
                            0};
            if (!us_baker_add_link(b, link, error))
                return false;
        }
    return true;
}

typedef struct probe {
    us_baker *baker;
    int from, side;
    us_cell at, step;
    float height;       /* Of the floor that it left. */
    float top, ceiling; /* Between which the body has had to pass. */
    float gap;          /* How far it has been over ground more than a step below. */
    float ground;       /* Under it; -INFINITY if there is none. */
    bool landed;        /* A link already leads to that stretch of ground. */
    bool abyss;         /* It has been over a fall that is not safe. */
} probe;

/* Moves on by a cell. Returns whether the body, with all its width, still has room. */
static bool advance(probe *p) {
    const us_baker *b = p->baker;
    float highest = p->height + US_MAX(b->climb, b->body.jump * 1.001f);
    p->at = us_cell_step(p->at, p->step);
    for (int lane = -b->floors->margin; lane <= b->floors->margin; lane++) {
        us_solid_range solids =
            us_solids_in(b->floors, p->at.x - lane * p->step.y, p->at.y + lane * p->step.x);
        for (const us_solid *solid = solids.first; solid < solids.end; solid++)
            if (solid->high <= highest)
                p->top = US_MAX(p->top, solid->high);
            else
                p->ceiling = US_MIN(p->ceiling, solid->low);
    }
    return us_grid_holds(&b->grid, p->at) && p->ceiling - p->top >= b->body.height * 0.999f;
}

static const us_solid *ground_under(const probe *p) {
    us_solid_range solids = us_solids_in(p->baker->floors, p->at.x, p->at.y);
    const us_solid *ground = NULL;
    for (const us_solid *solid = solids.first; solid < solids.end && solid->high <= p->top; solid++)
        ground = solid;
    return ground;
}

/* Whether the whole body can come down here, which it cannot through a slit. */
static bool has_room_to_fall(const probe *p) {
    const us_baker *b = p->baker;
    int margin = b->floors->margin;
    for (int y = -margin; y <= margin; y++)
        for (int x = -margin; x <= margin; x++) {
            us_solid_range solids = us_solids_in(b->floors, p->at.x + x, p->at.y + y);
            for (const us_solid *solid = solids.first; solid < solids.end; solid++)
                if (solid->high > p->ground + b->climb * (float)margin &&
                    solid->low < p->top + b->climb)
                    return false;
        }
    return true;
}

/* The kind of link that would land here; -1 for none. */
static int landing_kind(const probe *p, bool diagonal) {
    const us_baker *b = p->baker;
    float fall = p->height - p->ground;
    bool jumped = p->top > p->height + b->climb,
         /* Baked floors reach about half a cell too far on each side of a gap. */
        leapt = p->gap > 0 && p->gap + (float)b->floors->baked <= b->body.leap;
    if (fall <= b->climb)
        return p->gap > 0 && !leapt             ? -1
               : jumped && (leapt || !diagonal) ? US_LINK_JUMP
               : leapt                          ? US_LINK_LEAP
                                                : -1;
    if (p->landed || fall > b->body.drop + b->climb - b->body.step || !has_room_to_fall(p))
        return -1;
    /* It may come down beyond the foot of a wall, or of a slope that is too steep to walk. */
    if (!diagonal && !p->abyss &&
        p->gap <= (b->floors->baked ? (float)(2 * b->floors->margin + 2) + fall : 0))
        return jumped ? US_LINK_JUMP : US_LINK_DROP;
    return leapt ? US_LINK_LEAP : -1;
}

static bool send_probe(us_baker *b, int from, int direction, int side, us_error *error) {
    float height = us_grid_height(&b->grid, from), stride = direction < 4 ? 1 : 1.4142135f;
    probe p = {b,
               from,
               side,
               us_grid_cell(&b->grid, from),
               us_neighbours[direction],
               height,
               height,
               b->ceilings[from],
               .ground = height};
    /* The margins on both sides, with a low wall between, when they are crossed at a slant. */
    int footing = 4 * (b->floors->margin + 1);
    while (footing >= 0 && advance(&p)) {
        const us_solid *solid = ground_under(&p);
        float ground = solid ? solid->high : -INFINITY;
        bool lower = ground < height - b->climb;
        /* Ground that rises again is another place, and only a leap gets there. */
        if (p.gap > 0 && ground > p.ground + b->climb) {
            p.landed = false;
            p.abyss = true;
        }
        p.ground = ground;
        int kind = solid && solid->floor ? landing_kind(&p, direction >= 4) : -1;
        if (kind >= 0 &&
            !us_baker_add_link(
                b, (us_link){from, solid->floor, p.top, 0, (uint8_t)kind, (uint8_t)side, 0}, error))
            return false;
        p.landed |= kind >= 0;
        p.abyss |= height - ground > b->body.drop + b->climb;
        p.gap += lower ? stride : 0;
        footing -= !lower;
        float farthest =
            p.abyss || p.landed ? 0 : (float)(2 * b->floors->margin + 2) + height - ground;
        if ((!lower && solid && solid->floor) || p.gap > US_MAX(b->body.leap, farthest))
            break;
    }
    return true;
}

bool us_baker_find_links(us_baker *b, us_error *error) {
    const us_floors *f = b->floors;
    for (int floor = 1; floor < f->count; floor++)
        for (int side = 0; side < 4; side++) {
            if (f->next[floor][side])
                continue;
            /* Leaps also go at a slant, where floors are baked and so have no true axes. The
             * diagonal between two closed sides is tried once. */
            bool slants = b->body.leap > 0 && f->baked;
            if (!send_probe(b, floor, side, side, error) ||
                (slants && !send_probe(b, floor, 4 + side, side, error)) ||
                (slants && f->next[floor][(side + 3) % 4] &&
                 !send_probe(b, floor, 4 + (side + 3) % 4, side, error)))
                return false;
        }
    return true;
}

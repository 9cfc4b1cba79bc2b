/* The moves from one place. */
#include "runtime/playtest/proof/places.h"

#include <stdlib.h>

/* Far longer than any timer, and far from overflow. */
static const float most_ticks = 1e6f;

int us_places_apart(const us_places *p, int one, int other) {
    us_cell a = us_grid_cell(&p->grid, one), b = us_grid_cell(&p->grid, other);
    int x = abs(a.x - b.x), y = abs(a.y - b.y);
    return p->on_grid ? US_STEP_TICKS * (x + y)
                      : US_STEP_TICKS * abs(x - y) + US_DIAGONAL_TICKS * US_MIN(x, y);
}

static bool is_pad(const us_link *link) {
    return link->kind == US_LINK_TELEPORT || link->kind == US_LINK_JUMP_PAD;
}

/* On a grid, the lock of a pad that takes whoever leaves by this side while it works; or 0. */
static int pad_lock(const us_places *p, int place, int side) {
    if (!p->on_grid || !p->grid.floors)
        return 0;
    us_link_range links = us_links_from(p->grid.floors, place);
    for (const us_link *link = links.first; link < links.end; link++)
        if (link->side == side && link->lock && is_pad(link))
            return p->puzzle->lock_of[link->lock];
    return 0;
}

/* A diagonal cuts no corner of a wall, nor of a third site. A lattice's points are close enough. */
static bool is_clear_corner(const us_places *p, int place, int to, int side) {
    for (int i = 0; i < 2; i++) {
        int by = us_grid_beside(&p->grid, place, (side + i) % 4), site = p->site_of[by];
        if (p->grid.open[by] ? site != p->site_of[place] && site != p->site_of[to] : !p->wide)
            return false;
    }
    return true;
}

static us_move move_by(const us_places *p, const us_link *link) {
    int length = link->kind == US_LINK_TELEPORT
                     ? US_STEP_TICKS
                     : US_MAX(us_places_apart(p, link->from, link->to), US_STEP_TICKS);
    int extra = (int)ceilf(US_MIN(link->seconds * p->puzzle->ticks_a_second, most_ticks));
    return (us_move){link->to,
                     length,
                     US_STEP_TICKS,
                     extra + (p->on_grid ? 0 : length - US_STEP_TICKS),
                     link->lock ? p->puzzle->lock_of[link->lock] : 0,
                     is_pad(link) ? 0 : pad_lock(p, link->from, link->side),
                     US_MOVE_LINK,
                     link->kind};
}

int us_place_moves(const us_places *p, int place, us_move *moves) {
    int count = 0;
    for (int side = 0; side < (p->on_grid ? 4 : 8); side++) {
        int to = us_grid_beside(&p->grid, place, side);
        if (!p->grid.open[to] || (side >= 4 && !is_clear_corner(p, place, to, side)))
            continue;
        int length = side < 4 ? US_STEP_TICKS : US_DIAGONAL_TICKS,
            unless = pad_lock(p, place, side);
        bool plain = !unless && !pad_lock(p, to, side ^ 2);
        moves[count++] = (us_move){
            to, length, length, 0, 0, unless, plain ? US_MOVE_WALK : US_MOVE_LINK, US_LINK_ONE_WAY};
    }
    us_link_range links =
        p->grid.floors ? us_links_from(p->grid.floors, place) : (us_link_range){NULL, NULL};
    for (const us_link *link = links.first; link != links.end; link++)
        if (p->grid.open[link->to])
            moves[count++] = move_by(p, link);
    unsigned kinds = p->sites[p->site_of[place]].kinds;
    if (kinds & 1u << US_ON_PRESS)
        moves[count++] = (us_move){place, .kind = US_MOVE_PRESS};
    for (int i = 0;
         kinds & (1u << US_RULE_HAZARD | 1u << US_RULE_DEADLY) && i < p->puzzle->respawn_count; i++)
        if (p->respawns[i])
            moves[count++] = (us_move){p->respawns[i], .lock = p->puzzle->first_respawn + i,
                                       .kind = US_MOVE_DIE};
    return count;
}

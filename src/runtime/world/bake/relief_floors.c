#include "runtime/world/bake/relief_floors.h"

#include "runtime/world/bake/mechanisms.h"

/* Ground and walls go down for ever, and walls go up for ever too. A platform starts low. */
static void lay_floors(us_baker *b, const us_grid *flat, us_relief *relief,
                       const us_drawn_relief *drawn) {
    us_floors *f = b->floors;
    int column = 0;
    for (int y = 0; y < f->height; y++)
        for (int x = 0; x < f->width; x++, column++) {
            int at = us_grid_index(flat, (us_cell){x, y});
            us_fitting fitting = relief->fittings[drawn->fitting_at[at]];
            float height = US_STAIR * (float)(fitting.kind == US_FIT_PLATFORM ? fitting.first
                                                                              : drawn->stairs[at]);
            f->first_solid[column + 1] = column + 1;
            f->solids[column] = flat->open[at] ? (us_solid){-INFINITY, height, f->count}
                                               : (us_solid){-INFINITY, INFINITY, 0};
            if (!flat->open[at])
                continue;
            relief->fitting_at[f->count] = drawn->fitting_at[at];
            b->ceilings[f->count] = INFINITY;
            f->spots[f->count++] = (us_floor_spot){(uint16_t)x, (uint16_t)y, height};
        }
}

static us_fitting fitting_of(const us_relief *relief, int floor) {
    return relief->fittings[relief->fitting_at[floor]];
}

static bool rests_at(const us_baker *b, us_fitting platform, float height) {
    return fabsf(height - (float)platform.first * US_STAIR) <= b->climb ||
           fabsf(height - (float)platform.second * US_STAIR) <= b->climb;
}

/* The kind of link that a fitting makes between floors in neighbouring cells; -1 if none does. */
static int fitted_kind(const us_baker *b, const us_relief *relief, int from, int to) {
    us_fitting here = fitting_of(relief, from), there = fitting_of(relief, to);
    float rise = us_grid_height(&b->grid, to) - us_grid_height(&b->grid, from);
    if (here.kind == US_FIT_PLATFORM || there.kind == US_FIT_PLATFORM)
        return here.kind == there.kind && here.first == there.first && here.second == there.second
                   ? -1
                   : US_LINK_LIFT;
    return (rise > b->climb && here.kind == US_FIT_LADDER) ||
                   (rise < -b->climb && there.kind == US_FIT_LADDER)
               ? US_LINK_LADDER
               : -1;
}

/* A platform is boarded and left only where it rests. Its time is the longest wait, and the ride.
 */
static bool add_fitted_link(us_baker *b, const us_relief *relief, us_link link, us_error *error) {
    us_fitting here = fitting_of(relief, link.from), there = fitting_of(relief, link.to);
    float from = us_grid_height(&b->grid, link.from), to = us_grid_height(&b->grid, link.to);
    link.top = US_MAX(from, to);
    if (link.kind == US_LINK_LIFT) {
        us_baker_cut(b, link.from, link.side);
        bool boards = there.kind == US_FIT_PLATFORM;
        if (here.kind == there.kind || !rests_at(b, boards ? there : here, boards ? from : to))
            return true;
        link.seconds = (float)(boards ? us_platform_period(there) : us_platform_period(here) / 2);
    }
    return us_baker_add_link(b, link, error);
}

static bool fit_links(us_baker *b, const us_relief *relief, us_error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < b->link_count; i++) {
        us_link link = b->links[i];
        if (fitted_kind(b, relief, link.from, link.to) < 0)
            b->links[kept++] = link;
    }
    b->link_count = kept;
    int32_t *leads_to = US_NEW(&b->scratch, int32_t, b->floors->count, error);
    for (int floor = 1; leads_to && floor < b->floors->count; floor++) {
        us_fitting own = fitting_of(relief, floor);
        if (own.kind == US_FIT_TELEPORTER)
            leads_to[floor] = us_floor_in(&b->grid, (us_cell){own.first, own.second}, 0);
        for (uint8_t side = 0; side < 4; side++) {
            int to = us_floor_in(
                &b->grid, us_cell_step(us_grid_cell(&b->grid, floor), us_neighbours[side]), 0);
            int kind = to ? fitted_kind(b, relief, floor, to) : -1;
            if (kind >= 0 &&
                !add_fitted_link(b, relief, (us_link){floor, to, 0, 0, (uint8_t)kind, side, 0},
                                 error))
                return false;
        }
    }
    return leads_to && us_baker_make_pads(b, leads_to, error);
}

static bool occlude_doors(us_baker *b, const us_level *level, us_error *error) {
    for (const us_door *door = level->doors; door < level->doors + level->door_count; door++)
        if (!us_baker_add_occluder(
                b, (us_occluder){door->cell.x, door->cell.y, {-INFINITY, INFINITY, ~door->lock}},
                error))
            return false;
    return true;
}

bool us_relief_make_floors(us_level *level, us_relief *relief, const us_drawn_relief *drawn,
                           us_body_rules body, us_error *error) {
    const us_grid *flat = &level->grid;
    us_baker b;
    bool ok = us_baker_start(&b, body, flat->width, flat->height, &level->pool, error) &&
              us_baker_reserve(&b, level->floor_count, (size_t)flat->width * flat->height, error) &&
              (relief->fitting_at = US_NEW(&level->pool, uint16_t, level->floor_count + 1, error));
    if (ok) {
        lay_floors(&b, flat, relief, drawn);
        us_baker_join(&b);
    }
    ok = ok && us_baker_find_links(&b, error) && fit_links(&b, relief, error) &&
         us_baker_link_mechanisms(&b, &level->logic, &level->placement, error) &&
         occlude_doors(&b, level, error);
    if (ok)
        us_baker_sort_links(&b);
    ok =
        ok &&
        us_baker_finish(&b, (us_cell){0, 0}, (us_cell){flat->width - 1, flat->height - 1}, error) &&
        us_baker_find_storeys(&b, error);
    if (ok) {
        us_level_raise(level, b.grid);
        level->relief = relief;
        level->body = body;
    }
    us_baker_free(&b);
    return ok;
}

/* What a whisker finds in the terrain. */
#include "runtime/world/sight/ray.h"
#include "runtime/world/terrain/terrain.h"

static const char *const stop_names[] = {"none",   "wall",    "body",  "ledge",    "hurdle",
                                         "ladder", "water",   "crawl", "platform", "teleporter",
                                         "gap",    "carrier", NULL};

static const us_field whisker_list[] = {
    US_READING(REAL, us_whisker, distance, "cells", "Along the floor, to what ends it"),
    US_READING(REAL, us_whisker, rise, "cells", "From the feet to the floor just past its end"),
    US_CHOICE(us_whisker, stop, stop_names, "What ends it"),
};
const us_fields us_whisker_fields = US_FIELDS(us_whisker, whisker_list);

/* Of two that end a floor at one place, the whisker tells the later in this list. */
static int rank_of(int stop) {
    static const int ranks[US_STOP_CARRIER + 1] = {
        [US_STOP_GAP] = 1,    [US_STOP_LEDGE] = 2,    [US_STOP_CARRIER] = 3,   [US_STOP_HURDLE] = 4,
        [US_STOP_LADDER] = 5, [US_STOP_PLATFORM] = 6, [US_STOP_TELEPORTER] = 7};
    return ranks[stop];
}

/* What a whisker makes of a side at which a floor ends. */
static int stop_by_link(const us_terrain *terrain, int from, int side, int *beyond) {
    static const int stops[US_LINK_KINDS] = {
        [US_LINK_DROP] = US_STOP_LEDGE,    [US_LINK_JUMP] = US_STOP_HURDLE,
        [US_LINK_LEAP] = US_STOP_GAP,      [US_LINK_LADDER] = US_STOP_LADDER,
        [US_LINK_LIFT] = US_STOP_PLATFORM, [US_LINK_TELEPORT] = US_STOP_TELEPORTER,
        [US_LINK_ONE_WAY] = US_STOP_LEDGE, [US_LINK_JUMP_PAD] = US_STOP_CARRIER,
        [US_LINK_RIDE] = US_STOP_CARRIER,  [US_LINK_SWIM] = US_STOP_CARRIER};
    const us_grid *grid = &terrain->level->grid;
    int stop = US_STOP_WALL, landing = 0; /* That of the shortest leap. */
    float shortest = INFINITY;
    us_link_range links = us_links_from(grid->floors, from);
    for (const us_link *link = links.first; link < links.end; link++) {
        if (link->side != side || !us_link_is_open(grid, link) ||
            us_terrain_shut(terrain, link->to))
            continue;
        float length = us_flat_distance(us_grid_place(grid, from), us_grid_place(grid, link->to));
        if (link->kind == US_LINK_LEAP && length < shortest) {
            landing = link->to;
            shortest = length;
        }
        if (rank_of(stops[link->kind]) > rank_of(stop)) {
            stop = stops[link->kind];
            *beyond = link->kind == US_LINK_TELEPORT ? from : link->to;
        }
    }
    /* A ledge is a gap if the far side cannot be climbed from its foot. So is a teleporter that can
     * be leapt, as that lies in a chasm to bring back those who fall. */
    bool deep =
        stop == US_STOP_LEDGE && landing &&
        us_grid_height(grid, landing) > us_grid_height(grid, *beyond) + terrain->level->body.jump;
    if (landing && (deep || stop == US_STOP_GAP || stop == US_STOP_TELEPORTER)) {
        *beyond = landing;
        return US_STOP_GAP;
    }
    return stop;
}

/* What lies on one side of a floor, as a whisker tells it; and the floor past that. */
static int stop_beside(const us_terrain *terrain, int from, int side, int *beyond) {
    const us_level *level = terrain->level;
    int to = us_grid_beside(&level->grid, from, side);
    *beyond = to ? to : from;
    if (!to && level->grid.floors) {
        /* A cliff is a wall, but its height can be told. */
        int top = us_floor_in(&level->grid,
                              us_cell_step(us_grid_cell(&level->grid, from), us_neighbours[side]),
                              us_grid_height(&level->grid, from));
        *beyond = top && level->relief ? top : from;
        return stop_by_link(terrain, from, side, beyond);
    }
    if (us_terrain_shut(terrain, to))
        return US_STOP_WALL;
    us_fitting_kind here = us_fitting_at(level, from).kind, there = us_fitting_at(level, to).kind;
    return (here == US_FIT_CRAWL) != (there == US_FIT_CRAWL)   ? US_STOP_CRAWL
           : (here == US_FIT_WATER) != (there == US_FIT_WATER) ? US_STOP_WATER
                                                               : US_STOP_NONE;
}

static void meet_pacers(const us_terrain *terrain, us_vec direction, us_whisker *whisker) {
    for (const us_pacer *p = terrain->pacers; p < terrain->pacers + terrain->pacer_count; p++) {
        us_vec to = us_flat(us_subtract3(p->position, terrain->body.position));
        float along = us_dot(to, direction), aside = us_cross(direction, to);
        if (along <= 0 || fabsf(aside) >= terrain->radius)
            continue;
        along = US_MAX(along - sqrtf(terrain->radius * terrain->radius - aside * aside), 0);
        if (along < whisker->distance)
            *whisker = (us_whisker){along, p->position.z - terrain->body.position.z, US_STOP_BODY};
    }
}

/* On a level of cells. `at` becomes the floor just past its end. */
static us_whisker feel_cells(const us_terrain *terrain, us_ray ray, float range, int *at) {
    for (;;) {
        int side = us_ray_side(&ray);
        us_ray_advance(&ray);
        if (ray.distance >= range)
            return (us_whisker){range, 0, US_STOP_NONE};
        int stop = stop_beside(terrain, *at, side, at);
        if (stop != US_STOP_NONE)
            return (us_whisker){ray.distance, 0, stop};
    }
}

/* The baked floor that a body walks onto by a side, or 0. A ladder may stand in the open. */
static inline int walked_onto(const us_terrain *terrain, int from, int side) {
    const us_grid *grid = &terrain->level->grid;
    int to = grid->floors->next[from][side];
    us_link_range links = us_links_from(grid->floors, from);
    for (const us_link *link = links.first; link < links.end; link++)
        to = link->side == side && !(terrain->alighting && us_link_carries(link)) ? 0 : to;
    return grid->open[to] ? to : 0;
}

/* Walks from a floor for as long as a step, which may be round a corner, gets nearer to a point. */
static int walk_towards(const us_terrain *terrain, int floor, us_vec point) {
    const us_grid *grid = &terrain->level->grid;
    for (int from = 0; from != floor;) {
        from = floor;
        us_vec off = us_subtract(point, us_flat(us_grid_place(grid, from)));
        float least = us_dot(off, off);
        int steps[4];
        for (int side = 0; side < 4; side++)
            steps[side] = walked_onto(terrain, from, side);
        for (int side = 0; side < 8; side++) {
            us_vec left = {off.x - (float)us_neighbours[side].x,
                           off.y - (float)us_neighbours[side].y};
            if (us_dot(left, left) + 0.01f >= least)
                continue;
            int one = side % 4, other = (side + 1) % 4, to = steps[one];
            if (side >= 4 && !(to = walked_onto(terrain, to, other)))
                to = walked_onto(terrain, steps[other], one);
            least = to ? us_dot(left, left) : least;
            floor = to ? to : floor;
        }
    }
    return floor;
}

/* What ends a baked floor in a direction. `at` becomes the floor past that. */
static int stop_towards(const us_terrain *terrain, us_vec direction, int *at) {
    int stop = US_STOP_WALL, from = *at;
    for (int side = 0; side < 4; side++) {
        int beyond = from, own = us_dot(direction, us_side_direction(side)) > 0.38f
                                     ? stop_by_link(terrain, from, side, &beyond)
                                     : US_STOP_WALL;
        if (rank_of(own) > rank_of(stop)) {
            *at = beyond;
            stop = own;
        }
    }
    return stop;
}

/*
 * Baked floors are where the body's centre can be, but a whisker is to find the walls. So it goes
 * on over the floor's edge, for as long as a body that walks beside it could touch it. `at` is that
 * body's floor.
 */
static us_whisker feel_baked(const us_terrain *terrain, us_vec origin, us_vec direction,
                             float range, int *at) {
    const us_grid *grid = &terrain->level->grid;
    /* From the middle of a floor: the body's radius, and the 0.3 cells that its centre can stray.
     */
    float arm = us_level_pace(terrain->level) / 4 + 0.3f;
    us_ray ray = us_ray_start(origin, direction);
    for (bool over_floor = true;;) {
        int side = us_ray_side(&ray);
        us_ray_advance(&ray);
        if (!over_floor) {
            us_vec centre = us_subtract(us_flat(us_grid_place(grid, *at)), origin);
            float aside = us_cross(direction, centre),
                  end = us_dot(direction, centre) + sqrtf(US_MAX(arm * arm - aside * aside, 0));
            if (end < US_MIN(ray.distance, range))
                return (us_whisker){
                    US_MAX(end, 0), 0,
                    stop_towards(terrain, us_towards(centre, us_scale(direction, end)), at)};
        }
        if (ray.distance >= range)
            return (us_whisker){range, 0, US_STOP_NONE};
        int next = over_floor ? walked_onto(terrain, *at, side) : 0;
        /* A ladder that stands in the open is too narrow to be felt as a wall is. */
        if (over_floor && !next && grid->open[grid->floors->next[*at][side]])
            return (us_whisker){US_MIN(ray.distance + arm - 0.5f, range), 0,
                                stop_by_link(terrain, *at, side, at)};
        float midway = (ray.distance + US_MIN(ray.next.x, ray.next.y)) / 2;
        *at = next ? next : walk_towards(terrain, *at, us_add(origin, us_scale(direction, midway)));
        over_floor = next || us_same_cell(us_grid_cell(grid, *at), ray.cell);
    }
}

us_whisker us_terrain_feel(const us_terrain *terrain, us_vec origin, us_vec direction,
                           float range) {
    int at = terrain->body.floor;
    us_whisker whisker = terrain->body.link ? (us_whisker){range, 0, US_STOP_NONE}
                         : terrain->level->scene
                             ? feel_baked(terrain, origin, direction, range, &at)
                             : feel_cells(terrain, us_ray_start(origin, direction), range, &at);
    whisker.rise = us_terrain_floor(terrain, at) - terrain->body.position.z;
    meet_pacers(terrain, direction, &whisker);
    return whisker;
}

us_whisker us_terrain_whisker(const us_terrain *terrain, us_vec direction, float range) {
    return us_terrain_feel(terrain, us_flat(terrain->body.position),
                           us_turned(direction, terrain->facing), range);
}

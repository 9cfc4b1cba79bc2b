#include "lab/navigation/shortest_routes.h"

#include "runtime/world/route.h"
#include "runtime/world/terrain/terrain.h"

enum { MOST_ORDERED = 12 };

static const us_route_cost no_way = {INFINITY, INFINITY};

struct us_route_finder {
    us_terrain terrain; /* As it stands at first, with every gate open. */
    us_router *router;  /* For a flat level. The rest is for one with a relief. */
    us_route_cost *best;
    int *queue;
    uint8_t *queued;
    us_route_cost (*tours)[MOST_ORDERED]; /* For each set of targets, and the last of them. */
};

us_route_finder *us_route_finder_create(const us_level *level, float speed, us_pool *pool,
                                        us_error *error) {
    size_t cells = us_grid_size(&level->grid);
    us_route_finder *routes = US_NEW(pool, us_route_finder, 1, error);
    if (!routes ||
        !(routes->tours = us_pool_alloc(pool, 1 << MOST_ORDERED, sizeof *routes->tours, error)))
        return NULL;
    routes->terrain = (us_terrain){.level = level, .speed = speed};
    bool ok = level->relief
                  ? (routes->best = US_NEW(pool, us_route_cost, cells, error)) &&
                        (routes->queue = US_NEW(pool, int, cells, error)) &&
                        (routes->queued = US_NEW(pool, uint8_t, cells, error))
                  : (routes->router = us_router_create(&level->grid, pool, error)) != NULL;
    return ok ? routes : NULL;
}

static us_route_cost sum_of(us_route_cost a, us_route_cost b) {
    return (us_route_cost){a.length + b.length, a.seconds + b.seconds};
}

static bool is_plain_corner(const us_terrain *terrain, int from, int across, int down) {
    return us_terrain_between(terrain, from, from + across) == US_STOP_NONE &&
           us_terrain_between(terrain, from, from + down) == US_STOP_NONE &&
           us_terrain_between(terrain, from + across, from + across + down) == US_STOP_NONE &&
           us_terrain_between(terrain, from + down, from + across + down) == US_STOP_NONE;
}

static us_route_cost step_to(const us_route_finder *routes, int from, us_cell step) {
    const us_terrain *terrain = &routes->terrain;
    const us_grid *grid = &terrain->level->grid;
    int to = from + us_grid_offset(grid, step);
    bool diagonal = step.x && step.y;
    int stop = !diagonal ? us_terrain_between(terrain, from, to)
               : is_plain_corner(terrain, from, step.x, step.y * grid->stride) ? US_STOP_NONE
                                                                               : US_STOP_WALL;
    us_fitting here = us_fitting_at(terrain->level, from),
               there = us_fitting_at(terrain->level, to),
               lift = here.kind == US_FIT_PLATFORM ? here : there;
    int landing = terrain->level->relief->stairs[here.kind == US_FIT_PLATFORM ? to : from];
    if (stop == US_STOP_WALL ||
        (stop == US_STOP_PLATFORM && landing != lift.first && landing != lift.second))
        return no_way;
    double length = diagonal ? sqrt(2) : 1,
           seconds = length / terrain->speed *
                     (there.kind == US_FIT_WATER || there.kind == US_FIT_CRAWL ? 2 : 1);
    seconds += stop == US_STOP_PLATFORM
                   ? us_platform_period(lift) * (there.kind == US_FIT_PLATFORM ? 1 : 0.5)
               : stop == US_STOP_LADDER
                   ? fabsf(us_terrain_floor(terrain, to) - us_terrain_floor(terrain, from)) /
                         US_LADDER_SPEED
               : there.kind == US_FIT_GATE && here.kind != US_FIT_GATE ? (double)there.second
                                                                       : 0;
    return (us_route_cost){length, seconds};
}

/* Steps differ so little in length that a plain queue settles nearly as soon as a heap would. */
static us_route_cost over_relief(us_route_finder *routes, us_cell from, us_cell goal) {
    const us_grid *grid = &routes->terrain.level->grid;
    int cells = (int)us_grid_size(grid), head = 0, waiting = 1, last = us_grid_index(grid, goal);
    for (int i = 0; i < cells; i++)
        routes->best[i] = no_way;
    routes->best[routes->queue[0] = us_grid_index(grid, from)] = (us_route_cost){0, 0};
    for (; waiting > 0; waiting--, head = head + 1 < cells ? head + 1 : 0) {
        int at = routes->queue[head];
        routes->queued[at] = false;
        for (int i = 0;
             i < US_COUNT(us_neighbours) && routes->best[at].length < routes->best[last].length;
             i++) {
            us_route_cost way = sum_of(routes->best[at], step_to(routes, at, us_neighbours[i]));
            int to = at + us_grid_offset(grid, us_neighbours[i]);
            us_fitting pad = us_fitting_at(routes->terrain.level, to);
            to = pad.kind == US_FIT_TELEPORTER
                     ? us_grid_index(grid, (us_cell){pad.first, pad.second})
                     : to;
            if (!(way.length < routes->best[to].length - 1e-9))
                continue;
            routes->best[to] = way;
            int tail = head + waiting - (head + waiting < cells ? 0 : cells);
            if (!routes->queued[to])
                routes->queue[tail] = to;
            waiting += !routes->queued[to];
            routes->queued[to] = true;
        }
    }
    return routes->best[last];
}

us_route_cost us_shortest_between(us_route_finder *routes, us_vec from, us_cell to) {
    if (!routes->router)
        return over_relief(routes, us_cell_at(from), to);
    us_route route = us_router_find(routes->router, us_cell_at(from), to, US_ROUTE_ANY_ANGLE, 0);
    if (route.count == 0)
        return no_way;
    us_vec next = us_cell_centre(route.cells[route.count > 1]);
    double length =
        route.length - us_distance(us_cell_centre(route.cells[0]), next) + us_distance(from, next);
    return (us_route_cost){length, length / routes->terrain.speed};
}

static us_route_cost shorter_of(us_route_cost a, us_route_cost b) {
    return b.length < a.length ? b : a;
}

/* From the last target. */
static us_route_cost ending(us_route_finder *routes, us_cell from) {
    const us_level *level = routes->terrain.level;
    bool home = level->relief && level->relief->round_trip;
    us_route_cost best = level->of_kind[US_FIND_EXIT] ? no_way
                         : home ? us_shortest_between(routes, us_cell_centre(from), level->start)
                                : (us_route_cost){0, 0};
    for (const us_target *exit = level->targets; exit < level->targets + level->target_count;
         exit++)
        if (exit->kind == US_FIND_EXIT)
            best = shorter_of(
                best,
                sum_of(us_shortest_between(routes, us_cell_centre(from), exit->cell),
                       home ? us_shortest_between(routes, us_cell_centre(exit->cell), level->start)
                            : (us_route_cost){0, 0}));
    return best;
}

static us_route_cost by_nearest(us_route_finder *routes, int count) {
    const us_level *level = routes->terrain.level;
    bool taken[US_MOST_TARGETS] = {0};
    us_cell at = level->start;
    us_route_cost all = {0, 0};
    for (int left = count; left > 0; left--) {
        us_route_cost least = no_way;
        int next = -1;
        for (int i = 0; i < count; i++) {
            us_route_cost way =
                taken[i] ? no_way
                         : us_shortest_between(routes, us_cell_centre(at), level->targets[i].cell);
            next = way.length < least.length ? i : next;
            least = shorter_of(least, way);
        }
        if (next < 0)
            return no_way;
        taken[next] = true;
        at = level->targets[next].cell;
        all = sum_of(all, least);
    }
    return sum_of(all, ending(routes, at));
}

/* Held and Karp's recurrence. */
us_route_cost us_shortest_course(us_route_finder *routes) {
    const us_level *level = routes->terrain.level;
    int count = level->of_kind[US_FIND_TARGET];
    if (count == 0 || count > MOST_ORDERED)
        return by_nearest(routes, count);
    us_route_cost between[MOST_ORDERED][MOST_ORDERED], (*tours)[MOST_ORDERED] = routes->tours,
                                                       best = no_way;
    for (int from = 0; from < count; from++)
        for (int to = 0; to < count; to++)
            between[from][to] = us_shortest_between(
                routes, us_cell_centre(from == to ? level->start : level->targets[from].cell),
                level->targets[to].cell);
    for (int set = 1; set < 1 << count; set++)
        for (int last = 0; last < count; last++) {
            int rest = set ^ 1 << last;
            tours[set][last] = rest == 0 ? between[last][last] : no_way;
            for (int before = 0; rest < set && before < count; before++)
                if (rest >> before & 1)
                    tours[set][last] = shorter_of(
                        tours[set][last], sum_of(tours[rest][before], between[before][last]));
        }
    for (int last = 0; last < count; last++)
        best = shorter_of(
            best, sum_of(tours[(1 << count) - 1][last], ending(routes, level->targets[last].cell)));
    return best;
}

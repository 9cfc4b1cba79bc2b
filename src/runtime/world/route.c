#include "runtime/world/route.h"

#include "runtime/world/straight.h"

#include <stdlib.h>
#include <string.h>

static const double diagonal_length = 1.4142135623730951;

enum { EXPANDED = -1 };

typedef struct node {
    double cost, estimate; /* From the start; that plus a lower bound on the rest. */
    int parent;
    int place;       /* In the queue, or EXPANDED. */
    uint32_t search; /* The other members count only if this is the router's current search. */
    int link;        /* That leads here from the parent, plus 1; 0 if it is walked. */
} node;

struct us_router {
    const us_grid *grid;
    node *nodes;
    int *queue; /* A binary heap of floors. */
    int queued;
    us_cell *cells;
    int *floors;
    uint32_t search;
    us_cell goal;
    us_route_kind kind;
    float margin;
};

us_router *us_router_create(const us_grid *grid, us_pool *pool, us_error *error) {
    us_router *router = US_NEW(pool, us_router, 1, error);
    if (!router)
        return NULL;
    router->grid = grid;
    router->nodes = US_NEW(pool, node, us_grid_size(grid), error);
    router->queue = US_NEW(pool, int, us_grid_size(grid), error);
    router->cells = US_NEW(pool, us_cell, us_grid_size(grid), error);
    /* A route is traced once the search is over, so it can have the queue's room. */
    router->floors = router->queue;
    return router->nodes && router->queue && router->cells ? router : NULL;
}

/* Among equal estimates the one further along goes first, and then the lower index. */
static bool sooner(const us_router *router, int a, int b) {
    const node *first = &router->nodes[a], *second = &router->nodes[b];
    if (first->estimate != second->estimate)
        return first->estimate < second->estimate;
    return first->cost != second->cost ? first->cost > second->cost : a < b;
}

static void put(us_router *router, int place, int index) {
    router->queue[place] = index;
    router->nodes[index].place = place;
}

static void rise(us_router *router, int place, int index) {
    for (; place > 0 && sooner(router, index, router->queue[(place - 1) / 2]);
         place = (place - 1) / 2)
        put(router, place, router->queue[(place - 1) / 2]);
    put(router, place, index);
}

static int take_soonest(us_router *router) {
    assert(router->queued > 0);
    int soonest = router->queue[0], last = router->queue[--router->queued], place = 0;
    for (int child = 1; child < router->queued; child = 2 * place + 1) {
        if (child + 1 < router->queued &&
            sooner(router, router->queue[child + 1], router->queue[child]))
            child++;
        if (!sooner(router, router->queue[child], last))
            break;
        put(router, place, router->queue[child]);
        place = child;
    }
    put(router, place, last);
    /* Not sooner(): a cost that falls by a last bit leaves the estimate, and so the place, as is.
     */
    assert(router->queued == 0 ||
           router->nodes[router->queue[0]].estimate >= router->nodes[soonest].estimate);
    router->nodes[soonest].place = EXPANDED;
    return soonest;
}

static double straight(us_cell a, us_cell b) {
    double x = a.x - b.x, y = a.y - b.y;
    return sqrt(x * x + y * y);
}

static double least_left(const us_router *router, us_cell cell) {
    int x = abs(cell.x - router->goal.x), y = abs(cell.y - router->goal.y);
    /* A teleporter may make any distance nothing. */
    if (router->grid->floors && router->grid->floors->has_teleports)
        return 0;
    if (router->kind == US_ROUTE_FOUR)
        return x + y;
    if (router->kind == US_ROUTE_EIGHT)
        return abs(x - y) + diagonal_length * US_MIN(x, y);
    return straight(cell, router->goal);
}

static bool improves(const us_router *router, int index, double cost) {
    const node *known = &router->nodes[index];
    return known->search != router->search || (known->place != EXPANDED && cost < known->cost);
}

static void offer(us_router *router, int floor, us_cell cell, int parent, double cost) {
    node *known = &router->nodes[floor];
    int place = known->search == router->search ? known->place : router->queued++;
    assert(place >= 0 && (size_t)place < us_grid_size(router->grid));
    *known = (node){cost, cost + least_left(router, cell), parent, place, router->search, 0};
    rise(router, place, floor);
}

static void expand_links(us_router *router, int floor, us_cell cell) {
    const us_grid *grid = router->grid;
    us_link_range links = us_links_from(grid->floors, floor);
    for (const us_link *link = links.first; link < links.end; link++) {
        us_cell far = us_grid_cell(grid, link->to);
        double length = link->kind == US_LINK_TELEPORT  ? 1
                        : router->kind == US_ROUTE_FOUR ? abs(far.x - cell.x) + abs(far.y - cell.y)
                                                        : straight(cell, far);
        double cost = router->nodes[floor].cost + length;
        if (!grid->open[link->to] || !us_link_is_open(grid, link) ||
            !improves(router, link->to, cost))
            continue;
        offer(router, link->to, far, floor, cost);
        router->nodes[link->to].link = (int)(link - grid->floors->links) + 1;
    }
}

static void expand(us_router *router, int floor) {
    const us_grid *grid = router->grid;
    const node *here = &router->nodes[floor];
    /* No shortcut leads back across a link. */
    int anchor = here->link ? floor : here->parent;
    us_cell cell = us_grid_cell(grid, floor), corner = us_grid_cell(grid, anchor);
    for (int side = 0; side < (router->kind == US_ROUTE_FOUR ? 4 : 8); side++) {
        int next = us_grid_beside(grid, floor, side);
        if (!us_grid_can_step(grid, floor, next, side))
            continue;
        us_cell far = us_cell_step(cell, us_neighbours[side]);
        if (router->kind == US_ROUTE_ANY_ANGLE) {
            /* No step from here can beat the straight line from this floor's parent. */
            double shortcut = router->nodes[anchor].cost + straight(corner, far);
            if (!improves(router, next, shortcut))
                continue;
            if (us_straight_walk(grid, anchor, us_cell_centre(corner), next, us_cell_centre(far),
                                 router->margin)) {
                offer(router, next, far, anchor, shortcut);
                continue;
            }
        }
        double cost = here->cost + (side < 4 ? 1 : diagonal_length);
        if (improves(router, next, cost))
            offer(router, next, far, floor, cost);
    }
    if (grid->floors)
        expand_links(router, floor, cell);
}

static us_route trace_back(us_router *router, int goal) {
    int count = 1;
    for (int at = goal; router->nodes[at].parent != at; at = router->nodes[at].parent)
        count++;
    for (int at = goal, i = count - 1; i >= 0; at = router->nodes[at].parent, i--) {
        router->floors[i] = at;
        router->cells[i] = us_grid_cell(router->grid, at);
    }
    return (us_route){router->cells, count, router->nodes[goal].cost, router->floors};
}

us_route us_router_find(us_router *router, int start, int goal, us_route_kind kind, float margin) {
    assert(margin >= 0 && margin < 0.5f);
    const us_grid *grid = router->grid;
    us_route none = {router->cells, 0, INFINITY, router->floors};
    if (start == 0 || !grid->open[goal])
        return none;
    /* Numbering the searches spares clearing the nodes for each, until the number wraps. */
    if (++router->search == 0) {
        memset(router->nodes, 0, us_grid_size(grid) * sizeof(node));
        router->search = 1;
    }
    router->queued = 0;
    router->goal = us_grid_cell(grid, goal);
    router->kind = kind;
    router->margin = margin;
    offer(router, start, us_grid_cell(grid, start), start, 0);
    while (router->queued > 0) {
        int floor = take_soonest(router);
        if (floor == goal)
            return trace_back(router, floor);
        expand(router, floor);
    }
    return none;
}

const us_link *us_route_link(const us_router *router, us_route route, int index) {
    assert(index > 0 && index < route.count);
    int link = router->nodes[route.floors[index]].link;
    return link ? &router->grid->floors->links[link - 1] : NULL;
}

#include "runtime/world/clearance.h"

#include <assert.h>
#include <string.h>

bool us_clearance_create(us_clearance *c, int width, int height, float radius, us_pool *pool,
                         us_error *error) {
    /* Distances are kept squared and in half cells, which makes them whole numbers. */
    float across = 2 * (radius + US_LEAST_SLACK);
    *c = (us_clearance){.radius = radius,
                        .columns = 2 * width + 1,
                        .rows = 2 * height + 1,
                        .far = (int)((across + 2) * (across + 2)),
                        .needed = (int)(across * across) + 1};
    return !us_body_is_wide(radius) ||
           (c->nearness = US_NEW(pool, uint16_t, (size_t)c->columns * c->rows, error));
}

static bool holds(const us_clearance *c, us_cell point) {
    return point.x >= 0 && point.y >= 0 && point.x < c->columns && point.y < c->rows;
}

static uint16_t *nearness_at(const us_clearance *c, us_cell point) {
    assert(c->nearness && holds(c, point));
    return &c->nearness[(size_t)point.y * c->columns + point.x];
}

void us_clearance_add_wall(us_clearance *c, us_cell wall) {
    int reach = (int)sqrtf((float)c->far), left = 2 * wall.x, top = 2 * wall.y;
    for (int y = US_MAX(top - reach, 0); c->nearness && y <= US_MIN(top + 2 + reach, c->rows - 1);
         y++)
        for (int x = US_MAX(left - reach, 0); x <= US_MIN(left + 2 + reach, c->columns - 1); x++) {
            int across = x - US_CLAMP(x, left, left + 2), down = y - US_CLAMP(y, top, top + 2);
            uint16_t *nearness = nearness_at(c, (us_cell){x, y});
            *nearness = (uint16_t)US_MAX(*nearness, c->far - across * across - down * down);
        }
}

/* After the centre they go round the cell's edge, so that neighbours follow each other. */
us_cell us_lattice_point(us_cell cell, int which) {
    assert(which >= 0 && which < 9);
    static const us_cell points[9] = {{1, 1}, {0, 0}, {1, 0}, {2, 0}, {2, 1},
                                      {2, 2}, {1, 2}, {0, 2}, {0, 1}};
    return (us_cell){2 * cell.x + points[which].x, 2 * cell.y + points[which].y};
}

void us_clearance_forget(us_clearance *c, us_cell cell) {
    for (int i = 0; c->nearness && i < 9; i++)
        if (holds(c, us_lattice_point(cell, i)))
            *nearness_at(c, us_lattice_point(cell, i)) = 0;
}

void us_clearance_forget_all(us_clearance *c) {
    if (c->nearness)
        memset(c->nearness, 0, (size_t)c->columns * c->rows * sizeof *c->nearness);
}

bool us_clearance_fits(const us_clearance *c, us_cell point) {
    return holds(c, point) && c->far - *nearness_at(c, point) >= c->needed;
}

/* A bit for each of the cell's points at which the body fits. */
static unsigned fitting_points(const us_clearance *c, us_cell cell) {
    unsigned points = 0;
    for (int i = 0; i < 9; i++)
        points |= (unsigned)us_clearance_fits(c, us_lattice_point(cell, i)) << i;
    return points;
}

bool us_clearance_has_room(const us_clearance *c, us_cell cell) {
    if (!c->nearness)
        return true;
    /* The points of the east, south, west and north edges. */
    static const unsigned edges[4] = {0x038, 0x0e0, 0x182, 0x00e};
    unsigned points = fitting_points(c, cell);
    for (int side = 0; points && side < 4; side++)
        if (!(points & edges[side]) && fitting_points(c, us_cell_step(cell, us_neighbours[side])))
            return false;
    /* Without the centre, two stretches of room on the edge are the two sides of a narrow gap. */
    int stretches = 0;
    for (int i = 1; i <= 8; i++)
        stretches += points >> i & ~(points >> (i % 8 + 1)) & 1;
    return points & 1 || stretches == 1;
}

static float distance_to_wall(const us_clearance *c, us_cell point) {
    return sqrtf((float)(c->far - *nearness_at(c, point))) / 2;
}

us_vec us_clearance_spot(const us_clearance *c, us_cell cell) {
    us_vec centre = us_cell_centre(cell), spot = centre;
    us_cell middle = us_lattice_point(cell, 0);
    if (!c->nearness || !holds(c, middle) || us_clearance_fits(c, middle))
        return centre;
    float here = distance_to_wall(c, middle), least = INFINITY;
    for (int i = 1; i <= 8; i++) {
        us_cell point = us_lattice_point(cell, i);
        if (!us_clearance_fits(c, point))
            continue;
        /* The distance to the wall is taken to change evenly between the two points. */
        float share = (c->radius + US_LEAST_SLACK - here) / (distance_to_wall(c, point) - here);
        us_vec place = us_between(centre, us_lattice_place(point), share);
        if (us_distance(place, centre) < least) {
            least = us_distance(place, centre);
            spot = place;
        }
    }
    return spot;
}

#include "runtime/world/body.h"

/* A body stops this far short of a wall: more than a float's rounding on the largest level. */
static const double skin = 0.001;

/* A move in a corner meets at most two walls and a rounded edge before nothing of it is left. */
enum { MOST_CONTACTS = 4 };

/* One straight move, and the first contact found on it so far. Index 0 is x and 1 is y. */
typedef struct sweep {
    double from[2], by[2], radius;
    double share; /* Of the move that is free; 1 without a contact. */
    double normal[2];
} sweep;

bool us_body_fits(const us_grid *grid, us_vec centre, float radius) {
    if (!us_flat_open(grid, us_cell_at(centre)))
        return false;
    double cx = centre.x, cy = centre.y;
    for (int y = us_floor(cy - radius); y <= us_floor(cy + radius); y++)
        for (int x = us_floor(cx - radius); x <= us_floor(cx + radius); x++) {
            if (us_flat_open(grid, (us_cell){x, y}))
                continue;
            double dx = cx - US_CLAMP(cx, x, x + 1), dy = cy - US_CLAMP(cy, y, y + 1);
            if (dx * dx + dy * dy < (double)radius * radius)
                return false;
        }
    return true;
}

/* The side of a wall cell that faces the move along one axis. */
static void meet_side(sweep *s, const int wall[2], int axis) {
    if (s->by[axis] == 0)
        return;
    int facing = s->by[axis] > 0 ? -1 : 1, other = 1 - axis;
    double gap = (s->from[axis] - (wall[axis] + (facing > 0))) * facing;
    double share = US_MAX(gap - s->radius, 0) / fabs(s->by[axis]);
    double along = s->from[other] + s->by[other] * share;
    if (gap >= 0 && share < s->share && along >= wall[other] && along <= wall[other] + 1) {
        s->share = share;
        s->normal[axis] = facing;
        s->normal[other] = 0;
    }
}

/* The corner of a wall cell that juts out towards `diagonal`. */
static void meet_corner(sweep *s, us_cell wall, us_cell diagonal) {
    double x = s->from[0] - (wall.x + (diagonal.x > 0));
    double y = s->from[1] - (wall.y + (diagonal.y > 0));
    double a = s->by[0] * s->by[0] + s->by[1] * s->by[1], b = x * s->by[0] + y * s->by[1];
    double discriminant = b * b - a * (x * x + y * y - s->radius * s->radius);
    /* The bound on b lets a move that was just made tangent to this corner go on. */
    if (b > -1e-12 || discriminant < 0)
        return;
    double share = US_MAX((-b - sqrt(discriminant)) / a, 0);
    x += s->by[0] * share;
    y += s->by[1] * share;
    double length = sqrt(x * x + y * y);
    if (share < s->share && x * diagonal.x > 0 && y * diagonal.y > 0) {
        s->share = share;
        s->normal[0] = x / length;
        s->normal[1] = y / length;
    }
}

static void meet_wall(sweep *s, const us_grid *grid, us_cell wall) {
    /* Sides and corners buried in a longer wall are skipped: they would snag a sliding body. */
    const int at[2] = {wall.x, wall.y};
    if (us_flat_open(grid, (us_cell){wall.x + (s->by[0] > 0 ? -1 : 1), wall.y}))
        meet_side(s, at, 0);
    if (us_flat_open(grid, (us_cell){wall.x, wall.y + (s->by[1] > 0 ? -1 : 1)}))
        meet_side(s, at, 1);
    for (int i = 4; i < 8; i++) {
        us_cell diagonal = us_neighbours[i];
        if (us_flat_open(grid, (us_cell){wall.x + diagonal.x, wall.y}) &&
            us_flat_open(grid, (us_cell){wall.x, wall.y + diagonal.y}))
            meet_corner(s, wall, diagonal);
    }
}

static void find_first_contact(sweep *s, const us_grid *grid) {
    const int size[2] = {grid->width, grid->height};
    int low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = us_floor(US_MAX(s->from[axis] + US_MIN(s->by[axis], 0) - s->radius, -1));
        high[axis] =
            us_floor(US_MIN(s->from[axis] + US_MAX(s->by[axis], 0) + s->radius, size[axis]));
    }
    s->share = 1;
    for (int y = low[1]; y <= high[1]; y++)
        for (int x = low[0]; x <= high[0]; x++)
            if (!us_flat_open(grid, (us_cell){x, y}))
                meet_wall(s, grid, (us_cell){x, y});
}

static void slide(const us_grid *grid, us_vec *centre, float radius, us_vec move) {
    sweep s = {{centre->x, centre->y}, {move.x, move.y}, radius + skin, 1, {0, 0}};
    for (int contact = 0; contact < MOST_CONTACTS; contact++) {
        find_first_contact(&s, grid);
        double into = s.by[0] * s.normal[0] + s.by[1] * s.normal[1];
        for (int axis = 0; axis < 2; axis++) {
            s.from[axis] += s.by[axis] * s.share;
            s.by[axis] = (s.by[axis] - into * s.normal[axis]) * (1 - s.share);
        }
        if (s.by[0] == 0 && s.by[1] == 0)
            break;
    }
    *centre = (us_vec){(float)s.from[0], (float)s.from[1]};
}

static bool is_in_the_open(const us_level *level, us_vec from, us_vec to, float radius) {
    float reach = radius + 4 * (float)skin;
    us_vec low = {US_MIN(from.x, to.x) - reach, US_MIN(from.y, to.y) - reach},
           high = {US_MAX(from.x, to.x) + reach, US_MAX(from.y, to.y) + reach};
    return low.x >= 0 && low.y >= 0 && high.x < (float)level->grid.width &&
           high.y < (float)level->grid.height &&
           us_level_box_clear(level, (us_cell){(int)low.x, (int)low.y},
                              (us_cell){(int)high.x, (int)high.y});
}

us_vec us_body_slide(const us_level *level, us_vec centre, float radius, us_vec move) {
    if (is_in_the_open(level, centre, us_add(centre, move), radius))
        return us_add(centre, move);
    us_vec end = centre;
    slide(&level->grid, &end, radius, move);
    return us_body_fits(&level->grid, end, radius) ? end : centre;
}

us_vec us_body_slide_among(const bool open[8], us_vec centre, float radius, us_vec move) {
    uint8_t cells[25] = {[12] = 1};
    us_grid grid = {3, 3, 5, cells, NULL, NULL};
    for (int side = 0; side < 8; side++)
        cells[12 + us_grid_offset(&grid, us_neighbours[side])] = open[side];
    us_vec corner = {(float)(us_floor(centre.x) - 1), (float)(us_floor(centre.y) - 1)},
           at = us_subtract(centre, corner);
    at.x = US_CLAMP(at.x, open[2] ? 1 : 1 + radius, open[0] ? 2 : 2 - radius);
    at.y = US_CLAMP(at.y, open[3] ? 1 : 1 + radius, open[1] ? 2 : 2 - radius);
    slide(&grid, &at, radius, move);
    return us_add(at, corner);
}

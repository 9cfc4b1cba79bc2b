/*
 * A level's floors, and which of them are closed: by its walls and doors, or as a bot believes.
 *
 * A cell is a column, as seen from above. A floor is an index, which is what arrays go by. A flat
 * grid has one floor for each cell, closed where there is a wall, and finds it by arithmetic. A
 * grid with `floors` has any number in a cell, and none where there is a wall. Floor 0 is closed in
 * both, and stands for none.
 */
#pragma once

#include "runtime/base/memory.h"
#include "runtime/world/floors.h"

#include <assert.h>

typedef struct us_cell {
    int x, y;
} us_cell;

/* A ring of closed cells lies around a flat grid, so any neighbour can be read unchecked. */
typedef struct us_grid {
    int width, height;
    int stride;              /* width + 2 */
    uint8_t *open;           /* 1 or 0, by floor. */
    const us_floors *floors; /* NULL if it is flat. */
    uint8_t *shut;           /* 1 or 0, by lock; NULL if none is. */
} us_grid;

/* East, south, west and north: headings 0, 90, 180 and 270. Then the diagonals. */
extern const us_cell us_neighbours[8];

/* In place of an index of us_neighbours, for a floor that a link leads to. */
enum { US_BY_LINK = 8 };

/* A flat grid with every cell closed. */
bool us_grid_create(us_grid *grid, int width, int height, us_pool *pool, us_error *error);

/* One with the same floors as `model`, all closed. */
bool us_grid_create_like(us_grid *grid, const us_grid *model, us_pool *pool, us_error *error);

/* The length of an array that goes by floor. */
static inline size_t us_grid_size(const us_grid *grid) {
    return grid->floors ? (size_t)grid->floors->count
                        : (size_t)grid->stride * (size_t)(grid->height + 2);
}

static inline bool us_grid_holds(const us_grid *grid, us_cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < grid->width && cell.y < grid->height;
}

static inline us_cell us_cell_at(us_vec point) {
    return (us_cell){us_floor(point.x), us_floor(point.y)};
}

static inline us_vec us_cell_centre(us_cell cell) {
    return (us_vec){(float)cell.x + 0.5f, (float)cell.y + 0.5f};
}

static inline us_cell us_cell_step(us_cell cell, us_cell step) {
    return (us_cell){cell.x + step.x, cell.y + step.y};
}

static inline bool us_same_cell(us_cell a, us_cell b) {
    return a.x == b.x && a.y == b.y;
}

/* The unit vector along us_neighbours[side], for one of the first four. */
static inline us_vec us_side_direction(int side) {
    return (us_vec){(float)us_neighbours[side].x, (float)us_neighbours[side].y};
}

/* These three are for flat grids alone. The floor of a cell, which may be in the ring. */
static inline int us_grid_index(const us_grid *grid, us_cell cell) {
    assert(!grid->floors);
    return (cell.y + 1) * grid->stride + cell.x + 1;
}

/* What adding `step` to a cell adds to its floor. */
static inline int us_grid_offset(const us_grid *grid, us_cell step) {
    assert(!grid->floors);
    return step.y * grid->stride + step.x;
}

/* Takes any cell, however far outside. */
static inline bool us_flat_open(const us_grid *grid, us_cell cell) {
    return us_grid_holds(grid, cell) && grid->open[us_grid_index(grid, cell)];
}

/* The rest are for any grid. The cell that a floor lies in. */
static inline us_cell us_grid_cell(const us_grid *grid, int floor) {
    if (grid->floors)
        return (us_cell){grid->floors->spots[floor].x, grid->floors->spots[floor].y};
    return (us_cell){floor % grid->stride - 1, floor / grid->stride - 1};
}

static inline float us_grid_height(const us_grid *grid, int floor) {
    return grid->floors ? grid->floors->spots[floor].height : 0;
}

/* The middle of a floor. */
static inline us_vec3 us_grid_place(const us_grid *grid, int floor) {
    return us_raised(us_cell_centre(us_grid_cell(grid, floor)), us_grid_height(grid, floor));
}

static inline int us_grid_storey(const us_grid *grid, int floor) {
    return us_storey_at(grid->floors, us_grid_height(grid, floor));
}

/* The floor of a cell, open or closed, that is nearest to a height; 0 if it has none. */
int us_floor_in(const us_grid *grid, us_cell cell, float height);

/* Whether any floor of a cell is open. Takes any cell, however far outside. */
bool us_grid_open(const us_grid *grid, us_cell cell);

/*
 * The floor that someone stands on whose feet are at `place`, or 0. Where there are heights that is
 * the nearest within `within` cells to the side and `fall` cells below, or half of that above.
 */
int us_floor_under(const us_grid *grid, us_vec3 place, int within, float fall);

/*
 * The floor that is walked to along us_neighbours[side], open or closed, or 0. Where there are
 * heights, a diagonal must be walkable by way of both sides.
 */
static inline int us_grid_beside(const us_grid *grid, int floor, int side) {
    if (!grid->floors)
        return floor + us_grid_offset(grid, us_neighbours[side]);
    int32_t(*next)[4] = grid->floors->next;
    if (side < 4)
        return next[floor][side];
    int one = side - 4, other = (side - 3) % 4, far = next[next[floor][one]][other];
    return far == next[next[floor][other]][one] ? far : 0;
}

/* Whether the step from one floor to that on its `side` is open and cuts no corner. */
static inline bool us_grid_can_step(const us_grid *grid, int from, int to, int side) {
    return grid->open[to] && (side < 4 || side == US_BY_LINK ||
                              (grid->open[us_grid_beside(grid, from, side - 4)] &&
                               grid->open[us_grid_beside(grid, from, (side - 3) % 4)]));
}

/* Whether a link's own lock lets it be taken. The floor that it leads to may still be closed. */
static inline bool us_link_is_open(const us_grid *grid, const us_link *link) {
    return !link->lock || !grid->shut || !grid->shut[link->lock];
}

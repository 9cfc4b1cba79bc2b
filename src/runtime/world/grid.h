/* Which cells are closed: a level's walls, or what a bot believes of them. */
#pragma once

#include "runtime/base/maths.h"
#include "runtime/base/memory.h"

typedef struct us_cell {
    int x, y;
} us_cell;

/* A ring of closed cells lies around the grid, so any cell's neighbours can be read unchecked. */
typedef struct us_grid {
    int width, height;
    int stride;    /* width + 2 */
    uint8_t *open; /* 1 or 0, by us_grid_index(). */
} us_grid;

/* East, south, west and north: headings 0, 90, 180 and 270. Then the diagonals. */
extern const us_cell us_neighbours[8];

/* A grid with every cell closed. */
bool us_grid_create(us_grid *grid, int width, int height, us_pool *pool, us_error *error);

/* The length of an array that us_grid_index() indexes. */
static inline size_t us_grid_size(const us_grid *grid) {
    return (size_t)grid->stride * (size_t)(grid->height + 2);
}

static inline int us_grid_index(const us_grid *grid, us_cell cell) {
    return (cell.y + 1) * grid->stride + cell.x + 1;
}

static inline us_cell us_grid_cell(const us_grid *grid, int index) {
    return (us_cell){index % grid->stride - 1, index / grid->stride - 1};
}

/* What adding `step` to a cell adds to its index. */
static inline int us_grid_offset(const us_grid *grid, us_cell step) {
    return step.y * grid->stride + step.x;
}

static inline bool us_grid_holds(const us_grid *grid, us_cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < grid->width && cell.y < grid->height;
}

/* Takes any cell, however far outside. */
static inline bool us_grid_open(const us_grid *grid, us_cell cell) {
    return us_grid_holds(grid, cell) && grid->open[us_grid_index(grid, cell)];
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

/* Whether the step us_neighbours[side], from index `from` to `to`, is open and cuts no corner. */
static inline bool us_grid_can_step(const us_grid *grid, int from, int to, int side) {
    int across = us_neighbours[side].x;
    return grid->open[to] && (side < 4 || (grid->open[from + across] && grid->open[to - across]));
}

/* A ray that walks a grid one cell at a time (Amanatides and Woo's traversal). */
#pragma once

#include "runtime/world/grid.h"

typedef struct us_ray {
    us_cell cell;   /* Where it is now. */
    float distance; /* At which it entered that cell. */
    us_cell step;
    us_vec next, across; /* The distances to the next line of each axis, and between lines. */
} us_ray;

static inline us_ray us_ray_start(us_vec origin, us_vec direction) {
    const float parallel = 1e-12f;
    us_ray ray = {.cell = us_cell_at(origin)};
    ray.step = (us_cell){direction.x < 0 ? -1 : 1, direction.y < 0 ? -1 : 1};
    ray.across.x = 1 / US_MAX(fabsf(direction.x), parallel);
    ray.across.y = 1 / US_MAX(fabsf(direction.y), parallel);
    us_vec inside = {origin.x - (float)ray.cell.x, origin.y - (float)ray.cell.y};
    ray.next.x = (direction.x < 0 ? inside.x : 1 - inside.x) * ray.across.x;
    ray.next.y = (direction.y < 0 ? inside.y : 1 - inside.y) * ray.across.y;
    return ray;
}

/* Always to a cell that shares a side, so a ray cannot slip between walls that meet at a corner. */
static inline void us_ray_advance(us_ray *ray) {
    if (ray->next.x < ray->next.y) {
        ray->distance = ray->next.x;
        ray->next.x += ray->across.x;
        ray->cell.x += ray->step.x;
    } else {
        ray->distance = ray->next.y;
        ray->next.y += ray->across.y;
        ray->cell.y += ray->step.y;
    }
}

/* The side, as an index of us_neighbours, by which it will leave its cell. */
static inline int us_ray_side(const us_ray *ray) {
    return ray->next.x < ray->next.y ? 1 - ray->step.x : 2 - ray->step.y;
}

/* On a flat grid: how far a ray along a unit direction goes before a closed cell, up to `range`. */
static inline float us_ray_cast(const us_grid *grid, us_vec origin, us_vec direction, float range) {
    us_ray ray = us_ray_start(origin, direction);
    if (!us_grid_holds(grid, ray.cell))
        return US_MIN(0, range);
    /* The ring of wall keeps it on the grid. */
    const uint8_t *open = grid->open + us_grid_index(grid, ray.cell);
    for (int down = ray.step.y * grid->stride; ray.distance < range && *open; us_ray_advance(&ray))
        open += ray.next.x < ray.next.y ? ray.step.x : down;
    return US_MIN(ray.distance, range);
}

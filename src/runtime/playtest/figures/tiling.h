/*
 * A level's floor in square tiles: single cells, unless the level is too large to draw so finely.
 * It also says what "near" means there, by the rules and never by the size of a cell, so that
 * drawing a level finer changes no figure.
 */
#pragma once

#include "runtime/playtest/explore/reach.h"

typedef struct us_tiling {
    const us_level *level;
    const us_explore_rules *rules;
    const us_reach *reach; /* NULL takes all the floor as reached. */
    int side, columns, rows, count;
    /* By tile: the cell of floor that stands for it, with an x of -1 if it has none; and how many
     * of its cells can be reached. */
    us_cell *middles;
    int *reached;
    int reached_total;
    float place_radius; /* In cells: of a place, as in "lost near here". */
    float pass_radius;  /* In cells: a run that comes this near has passed. */
} us_tiling;

/* It keeps pointing at what it is given. NULL on failure. */
us_tiling *us_tiling_create(const us_level *level, const us_explore_rules *rules,
                            const us_reach *reach, us_pool *pool, us_error *error);

static inline int us_tile_at(const us_tiling *tiling, us_cell cell) {
    if (tiling->side == 1)
        return cell.y * tiling->columns + cell.x;
    return cell.y / tiling->side * tiling->columns + cell.x / tiling->side;
}

static inline bool us_tiling_reaches(const us_tiling *tiling, us_cell cell) {
    return us_grid_open(tiling->reach ? &tiling->reach->floor : &tiling->level->grid, cell);
}

/* Lists the tile of a point on the floor, and each whose middle is within the radius with none of
 * `walls` between. `tiles` needs room for them all. Returns how many there are. */
int us_tiles_near(const us_tiling *tiling, const us_level *walls, us_vec at, float radius,
                  int *tiles);

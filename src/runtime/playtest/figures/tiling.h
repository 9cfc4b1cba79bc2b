/*
 * A level's floor in square tiles: single cells, unless the level is too large to draw so finely.
 * It also says what "near" means there, by the rules and never by the size of a cell, so that
 * drawing a level finer changes no figure. Each storey has tiles of its own, after those of the one
 * below.
 */
#pragma once

#include "runtime/playtest/explore/reach.h"

typedef struct us_tiling {
    const us_level *level;
    const us_explore_rules *rules;
    const us_reach *reach; /* NULL takes all the floor as reached. */
    int side, columns, rows, storeys, count;
    /* By tile: the floor that stands for it, or 0; that floor's cell, with an x of -1 if there is
     * none; and how many of its floors can be reached. */
    int *floors;
    us_cell *middles;
    int *reached;
    int reached_total;
    float place_radius; /* In cells: of a place, as in "turned back near here". */
    float pass_radius;  /* In cells: a run that comes this near has passed. */
    bool is_dangerous;  /* The level has an enemy or a hazard. */
} us_tiling;

/* It keeps pointing at what it is given. NULL on failure. */
us_tiling *us_tiling_create(const us_level *level, const us_explore_rules *rules,
                            const us_reach *reach, us_pool *pool, us_error *error);

/* On the lowest storey. */
static inline int us_tile_at(const us_tiling *tiling, us_cell cell) {
    if (tiling->side == 1)
        return cell.y * tiling->columns + cell.x;
    return cell.y / tiling->side * tiling->columns + cell.x / tiling->side;
}

static inline int us_tile_of(const us_tiling *tiling, int floor) {
    const us_grid *grid = &tiling->level->grid;
    return us_grid_storey(grid, floor) * tiling->columns * tiling->rows +
           us_tile_at(tiling, us_grid_cell(grid, floor));
}

static inline bool us_tiling_reaches(const us_tiling *tiling, int floor) {
    return (tiling->reach ? &tiling->reach->floor : &tiling->level->grid)->open[floor];
}

/* Lists the tile of a place on the floor, and each whose middle is within the radius and can be
 * walked straight to among `walls`. `tiles` needs room for them all. Returns how many there are,
 * which is 0 for a place with no floor under it. */
int us_tiles_near(const us_tiling *tiling, const us_level *walls, us_vec3 place, float radius,
                  int *tiles);

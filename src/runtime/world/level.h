/* The inside of a us_level. */
#pragma once

#include "runtime/world/grid.h"
#include "understudy/level.h"

enum { US_LONGEST_SIDE = 4096, US_MOST_TARGETS = 1000 };

#define US_LEVEL_SYMBOLS "#.ST-"

struct us_level {
    us_grid grid;
    char *symbols;         /* width x height, as given. */
    int32_t *walls_before; /* Summed areas: the walls above and to the left of each cell corner. */
    bool has_start;
    us_cell start;
    us_cell *targets; /* In reading order. */
    int target_count;
    int floor_count;
    us_pool pool;
};

/* Refuses a size past the limits, so that a reader can ask before it allocates. */
bool us_level_check_size(int64_t width, int64_t height, us_error *error);

static inline char us_level_symbol(const us_level *level, us_cell cell) {
    return level->symbols[cell.y * level->grid.width + cell.x];
}

/* Whether the rectangle that two cells span holds no wall. Constant time. */
bool us_level_box_clear(const us_level *level, us_cell a, us_cell b);

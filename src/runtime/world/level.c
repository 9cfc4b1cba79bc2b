#include "runtime/world/level.h"

#include <stdlib.h>
#include <string.h>

bool us_level_check_size(int64_t width, int64_t height, us_error *error) {
    if (width < 1 || height < 1)
        return US_FAIL(error, "the level is empty; it needs at least one row of cells");
    if (width > US_LONGEST_SIDE || height > US_LONGEST_SIDE)
        return US_FAIL(error,
                       "the level is %lld x %lld cells, and the limit is %d x %d; "
                       "crop it or use larger cells",
                       (long long)width, (long long)height, US_LONGEST_SIDE, US_LONGEST_SIDE);
    return true;
}

static bool place(us_level *level, us_cell cell, us_error *error) {
    char symbol = us_level_symbol(level, cell);
    if (!symbol || !strchr(US_LEVEL_SYMBOLS, symbol))
        return US_FAIL(error, "cell (%d, %d) is none of the symbols " US_LEVEL_SYMBOLS, cell.x,
                       cell.y);
    if (symbol == 'S') {
        if (level->has_start)
            return US_FAIL(error, "there are two starts, at (%d, %d) and (%d, %d); keep one",
                           level->start.x, level->start.y, cell.x, cell.y);
        level->has_start = true;
        level->start = cell;
    }
    if (symbol == 'T') {
        if (level->target_count == US_MOST_TARGETS)
            return US_FAIL(error, "there are more than %d targets; remove some", US_MOST_TARGETS);
        level->targets[level->target_count++] = cell;
    }

    bool wall = symbol == '#';
    int at = us_grid_index(&level->grid, cell), above = at - level->grid.stride;
    int32_t *sums = level->walls_before;
    sums[at] = wall + sums[at - 1] + sums[above] - sums[above - 1];
    level->grid.open[at] = !wall;
    level->floor_count += !wall;
    return true;
}

static bool fill(us_level *level, int width, int height, const char *symbols, us_error *error) {
    us_pool *pool = &level->pool;
    if (!us_grid_create(&level->grid, width, height, pool, error))
        return false;
    level->symbols = us_pool_string(pool, symbols, (size_t)width * (size_t)height, error);
    level->walls_before = US_NEW(pool, int32_t, us_grid_size(&level->grid), error);
    level->targets = US_NEW(pool, us_cell, US_MOST_TARGETS, error);
    if (!level->symbols || !level->walls_before || !level->targets)
        return false;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (!place(level, (us_cell){x, y}, error))
                return false;
    return true;
}

us_level *us_level_create(int32_t width, int32_t height, const char *symbols, us_error *error) {
    if (!us_level_check_size(symbols ? width : 0, height, error))
        return NULL;
    us_level *level = us_alloc(1, sizeof *level, error);
    if (level && !fill(level, width, height, symbols, error)) {
        us_level_free(level);
        return NULL;
    }
    return level;
}

void us_level_free(us_level *level) {
    if (level)
        us_pool_free(&level->pool);
    free(level);
}

bool us_level_box_clear(const us_level *level, us_cell a, us_cell b) {
    if (!us_grid_holds(&level->grid, a) || !us_grid_holds(&level->grid, b))
        return false;
    int left = US_MIN(a.x, b.x), right = US_MAX(a.x, b.x) + 1, stride = level->grid.stride;
    int top = US_MIN(a.y, b.y) * stride, bottom = (US_MAX(a.y, b.y) + 1) * stride;
    const int32_t *sums = level->walls_before;
    return sums[bottom + right] - sums[bottom + left] == sums[top + right] - sums[top + left];
}

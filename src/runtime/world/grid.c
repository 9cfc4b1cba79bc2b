#include "runtime/world/grid.h"

#include <assert.h>

const us_cell us_neighbours[8] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                  {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

bool us_grid_create(us_grid *grid, int width, int height, us_pool *pool, us_error *error) {
    assert(width >= 0 && height >= 0);
    *grid = (us_grid){.width = width, .height = height, .stride = width + 2};
    grid->open = US_NEW(pool, uint8_t, us_grid_size(grid), error);
    return grid->open != NULL;
}

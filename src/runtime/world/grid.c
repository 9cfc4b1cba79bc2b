#include "runtime/world/grid.h"

#include <stdlib.h>
#include <string.h>

const us_cell us_neighbours[8] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                  {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

bool us_grid_create(us_grid *grid, int width, int height, us_pool *pool, us_error *error) {
    *grid = (us_grid){.width = width, .height = height, .stride = width + 2};
    grid->open = US_NEW(pool, uint8_t, us_grid_size(grid), error);
    return grid->open != NULL;
}

static int *count_steps(const us_grid *grid, us_cell from, int sides, us_pool *pool,
                        us_error *error) {
    int *steps = US_NEW(pool, int, us_grid_size(grid), error);
    int *queue = steps ? us_alloc(us_grid_size(grid), sizeof *queue, error) : NULL;
    if (!queue)
        return NULL;
    memset(steps, -1, us_grid_size(grid) * sizeof *steps);
    int queued = 0;
    queue[queued++] = us_grid_index(grid, from);
    steps[queue[0]] = 0;
    for (int i = 0; i < queued; i++)
        for (int side = 0; side < sides; side++) {
            int next = queue[i] + us_grid_offset(grid, us_neighbours[side]);
            if (grid->open[next] && steps[next] < 0 &&
                (side < 4 || (grid->open[queue[i] + us_neighbours[side].x] &&
                              grid->open[next - us_neighbours[side].x]))) {
                steps[next] = steps[queue[i]] + 1;
                queue[queued++] = next;
            }
        }
    free(queue);
    return steps;
}

int *us_grid_steps_from(const us_grid *grid, us_cell from, us_pool *pool, us_error *error) {
    return count_steps(grid, from, 4, pool, error);
}

int *us_grid_diagonal_steps_from(const us_grid *grid, us_cell from, us_pool *pool,
                                 us_error *error) {
    return count_steps(grid, from, 8, pool, error);
}

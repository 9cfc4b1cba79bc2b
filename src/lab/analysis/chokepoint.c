#include "lab/analysis/chokepoint.h"

#include <string.h>

typedef struct crossing {
    us_cell first, step;
    int width;
} crossing;

static crossing narrowest_crossing(const us_grid *grid, us_cell cell, int widest) {
    crossing best = {cell, us_neighbours[0], widest + 1};
    for (int axis = 0; axis < 2; axis++) {
        crossing c = {cell, us_neighbours[axis], 0};
        for (int i = 0;
             i < widest && us_grid_open(grid, us_cell_step(c.first, us_neighbours[axis + 2])); i++)
            c.first = us_cell_step(c.first, us_neighbours[axis + 2]);
        for (us_cell at = c.first; c.width <= widest && us_grid_open(grid, at);
             at = us_cell_step(at, c.step))
            c.width++;
        best = c.width < best.width ? c : best;
    }
    return best;
}

int us_passage_width(const us_grid *grid, us_cell cell, int widest) {
    crossing c = narrowest_crossing(grid, cell, widest);
    for (int way = -1; c.width <= widest && way <= 1; way += 2) {
        us_cell at = cell, along = {way * c.step.y, way * c.step.x};
        for (int i = 0; i <= widest && us_grid_open(grid, at = us_cell_step(at, along)); i++)
            if (narrowest_crossing(grid, at, c.width + 1).width > c.width)
                return c.width;
    }
    return 0;
}

bool us_close_passage(const us_level *level, const int *steps, us_cell cell, int widest,
                      us_closure *out, us_error *error) {
    us_pool pool = {0};
    us_grid closed;
    const int *longer = NULL;
    if (us_grid_create(&closed, level->grid.width, level->grid.height, &pool, error)) {
        memcpy(closed.open, level->grid.open, us_grid_size(&closed));
        crossing c = narrowest_crossing(&level->grid, cell, widest);
        for (int i = 0; i < c.width; i++, c.first = us_cell_step(c.first, c.step))
            closed.open[us_grid_index(&closed, c.first)] = 0;
        longer = us_grid_steps_from(&closed, level->start, &pool, error);
    }
    *out = (us_closure){-1, false};
    double worst = 1.5;
    for (int i = 0; longer && i < level->target_count && level->targets[i].kind != US_FIND_PICKUP;
         i++) {
        int index = us_grid_index(&closed, level->targets[i].cell);
        double factor =
            longer[index] < 0 ? INFINITY : (double)longer[index] / US_MAX(steps[index], 1);
        if (factor > worst && steps[index] >= 0) {
            worst = factor;
            *out = (us_closure){i, longer[index] < 0};
        }
    }
    us_pool_free(&pool);
    return longer != NULL;
}

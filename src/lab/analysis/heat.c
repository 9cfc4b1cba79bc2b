#include "lab/analysis/heat.h"

enum { MOST_TILES_A_SIDE = 160 };

bool us_heat_create(us_heat *heat, const us_level *level, bool on_grid, us_pool *pool,
                    us_error *error) {
    const us_grid *grid = &level->grid;
    int tile = (US_MAX(grid->width, grid->height) - 1) / MOST_TILES_A_SIDE + 1;
    *heat = (us_heat){.level = level,
                      .on_grid = on_grid,
                      .tile = tile,
                      .columns = (grid->width - 1) / tile + 1,
                      .rows = (grid->height - 1) / tile + 1};
    size_t count = (size_t)heat->columns * heat->rows;
    heat->passed = US_NEW(pool, int, count, error);
    heat->seconds = US_NEW(pool, double, count, error);
    heat->last_run = US_NEW(pool, int, count, error);
    if (!heat->passed || !heat->seconds || !heat->last_run)
        return false;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++) {
            int *mark = &heat->last_run[us_heat_tile(heat, (us_cell){x, y})];
            if (*mark == 0 && us_grid_open(grid, (us_cell){x, y})) {
                *mark = -1;
                heat->floor_tiles++;
            }
        }
    return true;
}

/* Two people on one route seldom tread the same cells, so a stay counts for those around it too. */
static void stay(us_heat *heat, us_cell cell, double seconds) {
    const us_grid *grid = &heat->level->grid;
    if (!us_grid_open(grid, cell))
        return;
    const uint8_t *open = &grid->open[us_grid_index(grid, cell)];
    int tiles[9], count = 0;
    tiles[count++] = us_heat_tile(heat, cell);
    for (int i = 0; !heat->on_grid && i < 8; i++) {
        us_cell step = us_neighbours[i];
        int offset = us_grid_offset(grid, step);
        if (open[offset] && open[step.x] && open[offset - step.x])
            tiles[count++] = us_heat_tile(heat, us_cell_step(cell, step));
    }
    for (int i = 0; i < count; i++) {
        heat->seconds[tiles[i]] += seconds / count;
        heat->passed[tiles[i]] += heat->last_run[tiles[i]] != heat->runs;
        heat->last_run[tiles[i]] = heat->runs;
    }
}

void us_heat_add(us_heat *heat, const us_path *path) {
    heat->runs++;
    us_cell cell = us_cell_at(path->samples[0].at);
    double seconds = 0;
    for (size_t i = 1; i < path->count; i++) {
        const us_sample *from = &path->samples[i - 1], *to = from + 1;
        if (to->jumped) {
            stay(heat, cell, seconds);
            cell = us_cell_at(to->at);
            seconds = 0;
            continue;
        }
        int steps = US_MAX((int)ceilf(us_distance(from->at, to->at)), 1);
        for (int step = 1; step <= steps; step++) {
            us_cell next = us_cell_at(us_between(from->at, to->at, (float)step / (float)steps));
            seconds += (to->t - from->t) / steps;
            if (!us_same_cell(next, cell)) {
                stay(heat, cell, seconds);
                cell = next;
                seconds = 0;
            }
        }
    }
    stay(heat, cell, seconds);
}

double us_heat_seldom_passed(const us_heat *heat, const int *steps, double share) {
    const us_grid *grid = &heat->level->grid;
    int seldom = 0, floor = 0;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++) {
            bool joined = steps[us_grid_index(grid, (us_cell){x, y})] >= 0;
            floor += joined;
            seldom +=
                joined && heat->passed[us_heat_tile(heat, (us_cell){x, y})] < share * heat->runs;
        }
    return (double)seldom / US_MAX(floor, 1);
}

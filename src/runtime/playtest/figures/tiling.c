#include "runtime/playtest/figures/tiling.h"

#include "runtime/playtest/persona/persona.h"

#include <string.h>

enum { MOST_TILES_A_SIDE = 160 };

static float off_centre(const us_tiling *t, us_cell cell) {
    float middle = (float)(t->side - 1) / 2;
    return us_length(
        (us_vec){(float)(cell.x % t->side) - middle, (float)(cell.y % t->side) - middle});
}

/* A tile's middle is floor that can be reached, if it has any. */
static void take_cell(us_tiling *t, us_cell cell) {
    int tile = us_tile_at(t, cell);
    bool reached = us_tiling_reaches(t, cell);
    if (!reached && t->reached[tile] > 0)
        return;
    if (t->middles[tile].x < 0 || (reached && t->reached[tile] == 0) ||
        off_centre(t, cell) < off_centre(t, t->middles[tile]))
        t->middles[tile] = cell;
    t->reached[tile] += reached;
    t->reached_total += reached;
}

static void set_radii(us_tiling *t) {
    us_cell from = t->reach ? t->reach->from : t->level->floor_from,
            to = t->reach ? t->reach->to : t->level->floor_to;
    float extent = (float)(US_MAX(to.x - from.x, to.y - from.y) + 1);
    t->place_radius = US_MAX(US_MIN(us_span_cells(t->rules) / 2, extent / 12), 0.5f);
    /* Two people on one route seldom tread the same line, but on a grid they keep to its cells. */
    t->pass_radius = t->place_radius / (t->rules->move == US_MOVE_GRID ? 6.0f : 2.0f);
}

us_tiling *us_tiling_create(const us_level *level, const us_explore_rules *rules,
                            const us_reach *reach, us_pool *pool, us_error *error) {
    const us_grid *grid = &level->grid;
    us_tiling *t = US_NEW(pool, us_tiling, 1, error);
    if (!t)
        return NULL;
    int side = (US_MAX(grid->width, grid->height) - 1) / MOST_TILES_A_SIDE + 1;
    *t = (us_tiling){.level = level,
                     .rules = rules,
                     .reach = reach,
                     .side = side,
                     .columns = (grid->width - 1) / side + 1,
                     .rows = (grid->height - 1) / side + 1};
    t->count = t->columns * t->rows;
    t->middles = US_NEW(pool, us_cell, t->count, error);
    t->reached = US_NEW(pool, int, t->count, error);
    if (!t->middles || !t->reached)
        return NULL;
    memset(t->middles, -1, t->count * sizeof *t->middles);
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++)
            if (us_grid_open(grid, (us_cell){x, y}))
                take_cell(t, (us_cell){x, y});
    set_radii(t);
    return t;
}

int us_tiles_near(const us_tiling *t, const us_level *walls, us_vec at, float radius, int *tiles) {
    us_cell cell = us_cell_at(at);
    int own = us_tile_at(t, cell), count = 0;
    tiles[count++] = own;
    int left = (int)US_MAX(at.x - radius, 0) / t->side,
        top = (int)US_MAX(at.y - radius, 0) / t->side,
        right = US_MIN((int)(at.x + radius) / t->side, t->columns - 1),
        bottom = US_MIN((int)(at.y + radius) / t->side, t->rows - 1);
    for (int row = top; row <= bottom; row++)
        for (int tile = row * t->columns + left; tile <= row * t->columns + right; tile++) {
            us_cell middle = t->middles[tile];
            us_vec off = us_subtract(us_cell_centre(middle), at);
            if (tile != own && middle.x >= 0 && us_dot(off, off) < radius * radius &&
                us_level_box_clear(walls, cell, middle))
                tiles[count++] = tile;
        }
    return count;
}

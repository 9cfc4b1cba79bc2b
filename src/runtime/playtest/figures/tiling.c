#include "runtime/playtest/figures/tiling.h"

#include "runtime/playtest/explore/danger.h"
#include "runtime/playtest/persona/persona.h"
#include "runtime/world/straight.h"

#include <string.h>

enum { MOST_TILES_A_SIDE = 160 };

static float off_centre(const us_tiling *t, us_cell cell) {
    float middle = (float)(t->side - 1) / 2;
    return us_length(
        (us_vec){(float)(cell.x % t->side) - middle, (float)(cell.y % t->side) - middle});
}

/* A tile's middle is floor that can be reached, if it has any. */
static void take_floor(us_tiling *t, int floor) {
    us_cell cell = us_grid_cell(&t->level->grid, floor);
    int tile = us_tile_of(t, floor);
    bool reached = us_tiling_reaches(t, floor);
    if (!reached && t->reached[tile] > 0)
        return;
    if (t->middles[tile].x < 0 || (reached && t->reached[tile] == 0) ||
        off_centre(t, cell) < off_centre(t, t->middles[tile])) {
        t->middles[tile] = cell;
        t->floors[tile] = floor;
    }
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
                     .rows = (grid->height - 1) / side + 1,
                     .storeys = us_storey_count(grid->floors),
                     .is_dangerous = us_level_is_dangerous(level)};
    t->count = t->columns * t->rows * t->storeys;
    t->floors = US_NEW(pool, int, t->count, error);
    t->middles = US_NEW(pool, us_cell, t->count, error);
    t->reached = US_NEW(pool, int, t->count, error);
    if (!t->floors || !t->middles || !t->reached)
        return NULL;
    memset(t->middles, -1, t->count * sizeof *t->middles);
    for (int floor = 1; floor < (int)us_grid_size(grid); floor++)
        if (grid->open[floor])
            take_floor(t, floor);
    set_radii(t);
    return t;
}

int us_tiles_near(const us_tiling *t, const us_level *walls, us_vec3 place, float radius,
                  int *tiles) {
    const us_grid *grid = &walls->grid;
    int floor = us_level_floor_at(t->level, place), count = 0;
    if (!floor)
        return 0;
    us_vec at = us_flat(place);
    us_cell cell = grid->floors ? us_grid_cell(grid, floor) : us_cell_at(at);
    at = us_same_cell(cell, us_cell_at(at)) ? at : us_cell_centre(cell);
    int own = tiles[count++] = grid->floors ? us_tile_of(t, floor) : us_tile_at(t, cell);
    int left = (int)US_MAX(at.x - radius, 0) / t->side,
        top = (int)US_MAX(at.y - radius, 0) / t->side,
        right = US_MIN((int)(at.x + radius) / t->side, t->columns - 1),
        bottom = US_MIN((int)(at.y + radius) / t->side, t->rows - 1),
        highest = us_storey_at(grid->floors, place.z + radius);
    for (int storey = us_storey_at(grid->floors, place.z - radius); storey <= highest; storey++)
        for (int row = storey * t->rows + top; row <= storey * t->rows + bottom; row++)
            for (int tile = row * t->columns + left; tile <= row * t->columns + right; tile++) {
                us_cell middle = t->middles[tile];
                us_vec off = us_subtract(us_cell_centre(middle), at);
                if (tile != own && middle.x >= 0 && us_dot(off, off) < radius * radius &&
                    (grid->floors ? us_straight_walk(grid, floor, at, t->floors[tile],
                                                     us_cell_centre(middle), 0)
                                  : us_level_box_clear(walls, cell, middle)))
                    tiles[count++] = tile;
            }
    return count;
}

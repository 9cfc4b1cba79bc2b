#include "runtime/games/towers/sensing/occupancy.h"

#include <string.h>

/* The log odds of an obstacle, in steps. A beam that grazes one must not wear it away. */
enum { FOR_A_HIT = 4, FOR_A_PASS = -1, SUREST = 60 };

typedef struct us_map_cell {
    int8_t odds;
    uint8_t hits;
    int8_t x, y; /* Where the hits lie on average, in 200ths of a cell from its centre. */
} us_map_cell;

bool us_occupancy_create(us_occupancy *map, float reach, us_pool *pool, us_error *error) {
    map->side = 2 * (int)ceilf(reach / US_MAP_CELL);
    size_t count = (size_t)map->side * map->side;
    map->cells = US_NEW(pool, us_map_cell, count, error);
    map->nearness = US_NEW(pool, uint8_t, count, error);
    return map->cells && map->nearness;
}

static us_vec centre_of(const us_occupancy *map, int x, int y) {
    float half = (float)(map->side - 1) / 2;
    return (us_vec){((float)x - half) * US_MAP_CELL, ((float)y - half) * US_MAP_CELL};
}

void us_occupancy_add_beam(us_occupancy *map, us_vec from, us_vec hit) {
    us_vec step = us_scale(us_towards(from, hit), US_MAP_CELL), at = from;
    for (int left = (int)(us_distance(from, hit) / US_MAP_CELL) - 1; left > 0; left--) {
        int index = us_occupancy_index(map, at);
        if (index >= 0 && map->cells[index].odds > -SUREST)
            map->cells[index].odds += FOR_A_PASS;
        at = us_add(at, step);
    }
    int index = us_occupancy_index(map, hit);
    if (index < 0)
        return;
    us_map_cell *cell = &map->cells[index];
    us_vec off = us_scale(us_subtract(hit, centre_of(map, index % map->side, index / map->side)),
                          200 / US_MAP_CELL);
    cell->odds = (int8_t)US_MIN(cell->odds + FOR_A_HIT, SUREST);
    cell->hits += cell->hits < SUREST;
    cell->x = (int8_t)(cell->x + ((int)off.x - cell->x) / cell->hits);
    cell->y = (int8_t)(cell->y + ((int)off.y - cell->y) / cell->hits);
}

static void spread_gaps(us_occupancy *map, int column, int row) {
    const int around = (int)(US_MAP_NEAR / US_MAP_CELL);
    const us_map_cell *cell = &map->cells[row * map->side + column];
    us_vec off = us_scale((us_vec){cell->x, cell->y}, US_MAP_CELL / 200);
    for (int y = US_MAX(row - around, 0); y <= US_MIN(row + around, map->side - 1); y++)
        for (int x = US_MAX(column - around, 0); x <= US_MIN(column + around, map->side - 1); x++) {
            us_vec way = us_subtract(
                us_scale((us_vec){(float)(x - column), (float)(y - row)}, US_MAP_CELL), off);
            int nearness =
                255 - (int)(us_dot(way, way) * (255 / (US_MAP_NEAR * US_MAP_NEAR)) + 0.5f);
            uint8_t *known = &map->nearness[y * map->side + x];
            *known = (uint8_t)US_MAX(*known, nearness);
        }
}

void us_occupancy_settle(us_occupancy *map) {
    memset(map->nearness, 0, (size_t)map->side * map->side);
    for (int i = 0; i < map->side * map->side; i++)
        if (map->cells[i].odds > 0)
            spread_gaps(map, i % map->side, i / map->side);
}

bool us_occupancy_is_free(const us_occupancy *map, us_vec at) {
    int index = us_occupancy_index(map, at);
    return index >= 0 && map->cells[index].odds < 0;
}

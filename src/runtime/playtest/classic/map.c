#include "runtime/playtest/classic/map.h"

#include "runtime/world/flood.h"

/* EDGE is floor beside the unknown. It lasts only within an update, until it joins a frontier. */
enum { UNKNOWN, WALL, FLOOR, EDGE };

bool us_classic_map_create(us_classic_map *map, int width, int height, float radius, us_pool *pool,
                           us_error *error) {
    *map = (us_classic_map){0};
    if (!us_grid_create(&map->walkable, width, height, pool, error) ||
        !us_clearance_create(&map->clearance, width, height, radius, pool, error))
        return false;
    size_t size = us_grid_size(&map->walkable);
    /* Frontiers do not touch, so any square of four cells holds part of at most one. */
    map->frontiers = US_NEW(pool, us_frontier, size / 4 + 1, error);
    map->marks = US_NEW(pool, uint8_t, size, error);
    map->seen_at = US_NEW(pool, float, size, error);
    map->known = US_NEW(pool, int, size, error);
    map->queue = US_NEW(pool, int, size, error);
    return map->frontiers && map->marks && map->seen_at && map->known && map->queue;
}

void us_classic_map_note(us_classic_map *map, us_list cells, float time) {
    const us_explore_cell *seen = cells.items;
    for (int i = 0; i < cells.count; i++) {
        int index = us_grid_index(&map->walkable, (us_cell){seen[i].x, seen[i].y});
        if (map->marks[index] == UNKNOWN)
            map->known[map->known_count++] = index;
        map->marks[index] =
            seen[i].kind == US_SEEN_WALL || seen[i].kind == US_SEEN_DOOR ? WALL : FLOOR;
        map->seen_at[index] = time;
    }
}

static void forget(us_classic_map *map, float oldest) {
    int kept = 0;
    map->knows_a_wall = false;
    for (int i = 0; i < map->known_count; i++) {
        int index = map->known[i];
        if (map->seen_at[index] < oldest)
            map->marks[index] = UNKNOWN;
        else
            map->known[kept++] = index;
        map->walkable.open[index] = map->marks[index] == FLOOR;
        map->knows_a_wall |= map->marks[index] == WALL;
    }
    map->known_count = kept;
}

/* Closes the cells in which the walls that it knows leave a wide body no room. */
static void keep_clear_of_walls(us_classic_map *map) {
    const us_grid *grid = &map->walkable;
    const int *end = map->known + map->known_count;
    for (const int *index = map->known; index < end; index++)
        us_clearance_forget(&map->clearance, us_grid_cell(grid, *index));
    for (const int *index = map->known; index < end; index++)
        if (map->marks[*index] == WALL)
            us_clearance_add_wall(&map->clearance, us_grid_cell(grid, *index));
    for (const int *index = map->known; index < end; index++)
        grid->open[*index] &= us_clearance_has_room(&map->clearance, us_grid_cell(grid, *index));
}

/* Bundles the edge cells joined to `first`. The cell underfoot is nowhere to go to. */
static void gather_frontier(us_classic_map *map, int first, us_vec position) {
    const us_grid *grid = &map->walkable;
    us_frontier frontier = {0};
    double x = 0, y = 0;
    float least = INFINITY;
    int count = us_flood_replace(us_flood_on_grid(grid, 8, map->queue), map->marks, first, FLOOR);
    for (int i = 0; i < count; i++) {
        int index = map->queue[i];
        us_cell cell = us_grid_cell(grid, index);
        us_vec centre = us_cell_centre(cell);
        x += centre.x;
        y += centre.y;
        float distance = us_distance(centre, position);
        if (distance < least && grid->open[index] && !us_same_cell(cell, us_cell_at(position))) {
            least = distance;
            frontier.nearest = cell;
        }
    }
    frontier.centroid = (us_vec){(float)(x / count), (float)(y / count)};
    if (least < INFINITY)
        map->frontiers[map->frontier_count++] = frontier;
}

void us_classic_map_update(us_classic_map *map, float oldest, us_vec position) {
    forget(map, oldest);
    if (map->clearance.nearness)
        keep_clear_of_walls(map);
    int stride = map->walkable.stride;
    for (int i = 0; i < map->known_count; i++) {
        uint8_t *mark = &map->marks[map->known[i]];
        /* Sides only: the wall in a room's very corner is never hit by a ray. */
        if (*mark == FLOOR && (mark[-1] == UNKNOWN || mark[1] == UNKNOWN ||
                               mark[-stride] == UNKNOWN || mark[stride] == UNKNOWN))
            *mark = EDGE;
    }
    map->frontier_count = 0;
    for (int i = 0; i < map->known_count; i++)
        if (map->marks[map->known[i]] == EDGE)
            gather_frontier(map, map->known[i], position);
}

static float distance_if_wall(const us_classic_map *map, us_cell cell, us_vec point) {
    const us_grid *grid = &map->walkable;
    bool on_map = cell.x >= -1 && cell.y >= -1 && cell.x <= grid->width && cell.y <= grid->height;
    return on_map && map->marks[us_grid_index(grid, cell)] == WALL
               ? us_distance(us_cell_centre(cell), point)
               : INFINITY;
}

float us_classic_map_wall_distance(const us_classic_map *map, us_vec point) {
    if (!map->knows_a_wall)
        return 0;
    /* Search square rings outward, for as long as that is cheaper than trying every known cell. */
    us_cell middle = us_cell_at(point);
    float least = INFINITY;
    for (int ring = 0; 4 * ring * ring < map->known_count; ring++) {
        if ((float)ring - 0.5f >= least)
            return least;
        for (int y = -ring; y <= ring; y++)
            for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
                float distance =
                    distance_if_wall(map, us_cell_step(middle, (us_cell){x, y}), point);
                least = US_MIN(least, distance);
            }
    }
    for (int i = 0; i < map->known_count; i++) {
        float distance = distance_if_wall(map, us_grid_cell(&map->walkable, map->known[i]), point);
        least = US_MIN(least, distance);
    }
    return least;
}

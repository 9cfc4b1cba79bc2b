#include "runtime/playtest/classic/map.h"

#include "runtime/world/flood.h"

/* EDGE is floor beside the unknown. It lasts only within an update, until it joins a frontier. */
enum { UNKNOWN, WALL, FLOOR, EDGE };

/* The bits of `fitting`. */
enum {
    ADDED = 1,   /* It was a wall at the last update. */
    COUNTED = 2, /* And the clearance has forgotten none of it since. */
    JUDGED = 4,  /* ROOMY is up to date. */
    ROOMY = 8,
};

bool us_classic_map_create(us_classic_map *map, const us_grid *level, float radius, us_pool *pool,
                           us_error *error) {
    *map = (us_classic_map){0};
    if (!us_grid_create_like(&map->walkable, level, pool, error) ||
        !us_clearance_create(&map->clearance, level->width, level->height, radius, pool, error))
        return false;
    size_t size = us_grid_size(&map->walkable);
    map->frontiers = US_NEW(pool, us_frontier, us_most_frontiers(level), error);
    map->marks = US_NEW(pool, uint8_t, size, error);
    map->seen_at = US_NEW(pool, float, size, error);
    map->known = US_NEW(pool, int, size, error);
    map->queue = US_NEW(pool, int, size, error);
    if (level->floors && !(map->steps = US_NEW(pool, int, size, error)))
        return false;
    if (map->clearance.nearness && !(map->fitting = US_NEW(pool, uint8_t, size, error)))
        return false;
    return map->frontiers && map->marks && map->seen_at && map->known && map->queue;
}

static inline void note(us_classic_map *map, int floor, uint8_t mark, float time) {
    if (map->marks[floor] == UNKNOWN)
        map->known[map->known_count++] = floor;
    map->marks[floor] = mark;
    map->seen_at[floor] = time;
}

void us_classic_map_note(us_classic_map *map, us_seen_cells reply, float time) {
    const us_floors *floors = map->walkable.floors;
    /* It takes a link that it sees to end on floor, which is then a frontier to go to. */
    for (int i = 0; floors && i < reply.count; i++) {
        us_link_range links = us_links_from(floors, reply.floors[i].number);
        for (const us_link *link = links.first; link < links.end; link++)
            if (map->marks[link->to] != WALL && !us_seen_is_barred(reply.cells[i].kind))
                note(map, link->to, FLOOR, time);
    }
    for (int i = 0; i < reply.count; i++)
        note(map, reply.floors[i].number, us_seen_is_barred(reply.cells[i].kind) ? WALL : FLOOR,
             time);
}

static void forget(us_classic_map *map, float oldest) {
    /* A store of a byte may change anything, for all that the compiler knows, but not a copy. */
    const us_classic_map m = *map;
    int kept = 0;
    bool knows_a_wall = m.walkable.floors != NULL;
    for (int i = 0; i < m.known_count; i++) {
        int index = m.known[i];
        if (m.seen_at[index] < oldest)
            m.marks[index] = UNKNOWN;
        else
            m.known[kept++] = index;
        knows_a_wall |= m.marks[index] == WALL;
        m.walkable.open[index] = m.marks[index] == FLOOR;
    }
    map->known_count = kept;
    map->knows_a_wall = knows_a_wall;
}

/* The cells within `span` of one, as far as the ring round the level. */
typedef struct square {
    us_cell low, high;
} square;

static square square_round(const us_grid *grid, int floor, int span) {
    us_cell cell = us_grid_cell(grid, floor);
    return (square){{US_MAX(cell.x - span, -1), US_MAX(cell.y - span, -1)},
                    {US_MIN(cell.x + span, grid->width), US_MIN(cell.y + span, grid->height)}};
}

static void clear_bit(us_classic_map *map, square s, uint8_t bit) {
    for (int y = s.low.y; y <= s.high.y; y++)
        for (int x = s.low.x; x <= s.high.x; x++)
            map->fitting[us_grid_index(&map->walkable, (us_cell){x, y})] &= (uint8_t)~bit;
}

/* The clearance cannot take one wall away. So it forgets all within that wall's span, and the walls
 * that reach in there are to be counted again. */
static void drop_wall(us_classic_map *map, int floor) {
    int span = us_clearance_span(&map->clearance);
    square near = square_round(&map->walkable, floor, span);
    for (int y = near.low.y; y <= near.high.y; y++)
        for (int x = near.low.x; x <= near.high.x; x++)
            us_clearance_forget(&map->clearance, (us_cell){x, y});
    clear_bit(map, near, JUDGED);
    clear_bit(map, square_round(&map->walkable, floor, 2 * span), COUNTED);
    map->fitting[floor] = 0;
}

/* Comes before the cells that were last seen before `oldest` leave the list of known ones. */
static void drop_lost_walls(us_classic_map *map, float oldest) {
    for (const int *index = map->known; index < map->known + map->known_count; index++)
        if (map->fitting[*index] & ADDED &&
            (map->marks[*index] != WALL || map->seen_at[*index] < oldest))
            drop_wall(map, *index);
}

/* Closes the cells in which the walls that it knows leave a wide body no room. That is costly to
 * judge, so it is judged again only beside a wall that has come or gone. */
static void keep_clear_of_walls(us_classic_map *map) {
    const us_grid *grid = &map->walkable;
    const int *end = map->known + map->known_count;
    uint8_t *fitting = map->fitting;
    for (const int *index = map->known; index < end; index++) {
        if (map->marks[*index] != WALL || fitting[*index] & COUNTED)
            continue;
        us_clearance_add_wall(&map->clearance, us_grid_cell(grid, *index));
        if (!(fitting[*index] & ADDED))
            clear_bit(map, square_round(grid, *index, us_clearance_span(&map->clearance)), JUDGED);
        fitting[*index] = ADDED | COUNTED;
    }
    for (const int *index = map->known; index < end; index++) {
        if (grid->open[*index] && !(fitting[*index] & JUDGED))
            fitting[*index] = us_clearance_has_room(&map->clearance, us_grid_cell(grid, *index))
                                  ? JUDGED | ROOMY
                                  : JUDGED;
        grid->open[*index] &= (fitting[*index] & ROOMY) != 0;
    }
}

static inline bool count_step(void *context, int from, int to, int side) {
    const us_classic_map *map = context;
    if (map->steps[to] >= 0 || !us_grid_can_step(&map->walkable, from, to, side))
        return false;
    map->steps[to] = map->steps[from] + 1;
    return true;
}

/* By the straight line, what lies under its feet would always be nearest, and the stairs never. */
static void count_steps(us_classic_map *map, int underfoot) {
    for (int i = 0; i < map->known_count; i++)
        map->steps[map->known[i]] = -1;
    map->steps[underfoot] = 0;
    us_flood flood = us_flood_on_grid(&map->walkable, 4, map->queue);
    flood.on_foot = true;
    us_flood_seed(&flood, underfoot);
    us_flood_fill(&flood, count_step, map);
    /* A link counts by its time, and only where it cannot walk instead. */
    for (int i = 0; i < flood.count; i++) {
        us_link_range links = us_links_from(map->walkable.floors, map->queue[i]);
        for (const us_link *link = links.first; link < links.end; link++) {
            if (!count_step(map, link->from, link->to, US_BY_LINK))
                continue;
            map->steps[link->to] += (int)(link->seconds * map->speed);
            us_flood_seed(&flood, link->to);
            us_flood_fill(&flood, count_step, map);
        }
    }
}

/* Bundles the edge cells joined to `first`. The cell underfoot is nowhere to go to. */
static void gather_frontier(us_classic_map *map, int first, us_vec3 position, int underfoot) {
    const us_grid *grid = &map->walkable;
    us_frontier frontier = {0};
    double x = 0, y = 0, z = 0, walk = 0;
    int reached = 0;
    float least = INFINITY;
    us_flood flood = us_flood_on_grid(grid, 8, map->queue);
    flood.on_foot = true;
    int count = us_flood_replace(flood, map->marks, first, FLOOR);
    for (int i = 0; i < count; i++) {
        int floor = map->queue[i];
        us_vec3 place = us_grid_place(grid, floor);
        x += place.x;
        y += place.y;
        z += place.z;
        if (map->steps && map->steps[floor] < 0)
            continue;
        float distance = map->steps ? (float)map->steps[floor] : us_distance3(place, position);
        walk += distance;
        reached++;
        if (distance < least && grid->open[floor] && floor != underfoot) {
            least = distance;
            frontier.nearest = floor;
        }
    }
    frontier.centroid = (us_vec3){(float)(x / count), (float)(y / count), (float)(z / count)};
    if (least == INFINITY)
        return;
    frontier.distance =
        map->steps ? (float)(walk / reached) : us_distance3(frontier.centroid, position);
    map->frontiers[map->frontier_count++] = frontier;
}

/* Sides only: the wall in a room's very corner is never hit by a ray. */
static inline bool borders_the_unknown(const us_classic_map *map, int floor) {
    const uint8_t *mark = map->marks + floor;
    if (!map->walkable.floors)
        return mark[-1] == UNKNOWN || mark[1] == UNKNOWN ||
               mark[-map->walkable.stride] == UNKNOWN || mark[map->walkable.stride] == UNKNOWN;
    for (int side = 0; side < 4; side++) {
        int beside = us_grid_beside(&map->walkable, floor, side);
        if (beside && map->marks[beside] == UNKNOWN)
            return true;
    }
    return false;
}

void us_classic_map_update(us_classic_map *map, float oldest, us_vec3 position, int floor) {
    if (map->fitting)
        drop_lost_walls(map, oldest);
    forget(map, oldest);
    if (map->fitting)
        keep_clear_of_walls(map);
    if (map->steps)
        count_steps(map, floor);
    const us_classic_map m = *map;
    for (int i = 0; i < m.known_count; i++)
        if (m.marks[m.known[i]] == FLOOR && borders_the_unknown(&m, m.known[i]))
            m.marks[m.known[i]] = EDGE;
    map->frontier_count = 0;
    for (int i = 0; i < m.known_count; i++)
        if (m.marks[m.known[i]] == EDGE)
            gather_frontier(map, m.known[i], position, floor);
}

static inline float distance_if_wall(const us_classic_map *map, int floor, us_vec3 point) {
    const us_grid *grid = &map->walkable;
    const int32_t *next = grid->floors ? grid->floors->next[floor] : NULL;
    bool wall = map->marks[floor] == WALL || (next && map->marks[floor] != UNKNOWN &&
                                              !(next[0] && next[1] && next[2] && next[3]));
    return wall ? us_distance3(us_grid_place(grid, floor), point) : INFINITY;
}

/* With the ring of wall round a flat level. */
static inline int floor_near(const us_grid *grid, us_cell cell, float z) {
    bool on_map = cell.x >= -1 && cell.y >= -1 && cell.x <= grid->width && cell.y <= grid->height;
    return grid->floors ? us_floor_in(grid, cell, z) : on_map ? us_grid_index(grid, cell) : 0;
}

float us_classic_map_wall_distance(const us_classic_map *map, us_vec3 point) {
    if (!map->knows_a_wall)
        return 0;
    /* Search square rings outward, for as long as that is cheaper than trying every known cell. */
    us_cell middle = us_cell_at(us_flat(point));
    float least = INFINITY;
    for (int ring = 0; 4 * ring * ring < map->known_count; ring++) {
        if ((float)ring - 0.5f >= least)
            return least;
        for (int y = -ring; y <= ring; y++)
            for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
                int floor =
                    floor_near(&map->walkable, us_cell_step(middle, (us_cell){x, y}), point.z);
                float distance = floor ? distance_if_wall(map, floor, point) : INFINITY;
                least = US_MIN(least, distance);
            }
    }
    for (int i = 0; i < map->known_count; i++) {
        float distance = distance_if_wall(map, map->known[i], point);
        least = US_MIN(least, distance);
    }
    return least < INFINITY ? least : 0;
}

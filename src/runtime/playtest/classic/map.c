#include "runtime/playtest/classic/map.h"

/* EDGE is floor beside the unknown. It lasts only within a review, until it joins a frontier. */
enum { UNKNOWN, WALL, FLOOR, EDGE };

bool us_chart_create(us_chart *chart, int width, int height, float radius, us_pool *pool,
                     us_error *error) {
    *chart = (us_chart){0};
    if (!us_grid_create(&chart->walkable, width, height, pool, error) ||
        !us_clearance_create(&chart->clearance, width, height, radius, pool, error))
        return false;
    size_t size = us_grid_size(&chart->walkable);
    /* Frontiers do not touch, so any square of four cells holds part of at most one. */
    chart->frontiers = US_NEW(pool, us_frontier, size / 4 + 1, error);
    chart->marks = US_NEW(pool, uint8_t, size, error);
    chart->seen_at = US_NEW(pool, float, size, error);
    chart->known = US_NEW(pool, int, size, error);
    chart->queue = US_NEW(pool, int, size, error);
    return chart->frontiers && chart->marks && chart->seen_at && chart->known && chart->queue;
}

void us_chart_note(us_chart *chart, us_list cells, float time) {
    const us_explore_cell *seen = cells.items;
    for (int i = 0; i < cells.count; i++) {
        int index = us_grid_index(&chart->walkable, (us_cell){seen[i].x, seen[i].y});
        if (chart->marks[index] == UNKNOWN)
            chart->known[chart->known_count++] = index;
        chart->marks[index] =
            seen[i].kind == US_SEEN_WALL || seen[i].kind == US_SEEN_DOOR ? WALL : FLOOR;
        chart->seen_at[index] = time;
    }
}

static void forget(us_chart *chart, float oldest) {
    int kept = 0;
    chart->knows_a_wall = false;
    for (int i = 0; i < chart->known_count; i++) {
        int index = chart->known[i];
        if (chart->seen_at[index] < oldest)
            chart->marks[index] = UNKNOWN;
        else
            chart->known[kept++] = index;
        chart->walkable.open[index] = chart->marks[index] == FLOOR;
        chart->knows_a_wall |= chart->marks[index] == WALL;
    }
    chart->known_count = kept;
}

/* Closes the cells in which the walls that it knows leave a wide body no room. */
static void keep_clear_of_walls(us_chart *chart) {
    const us_grid *grid = &chart->walkable;
    const int *end = chart->known + chart->known_count;
    for (const int *index = chart->known; index < end; index++)
        us_clearance_forget(&chart->clearance, us_grid_cell(grid, *index));
    for (const int *index = chart->known; index < end; index++)
        if (chart->marks[*index] == WALL)
            us_clearance_add_wall(&chart->clearance, us_grid_cell(grid, *index));
    for (const int *index = chart->known; index < end; index++)
        grid->open[*index] &= us_clearance_has_room(&chart->clearance, us_grid_cell(grid, *index));
}

/* Bundles the edge cells joined to `first`. The cell underfoot is nowhere to go to. */
static void gather_frontier(us_chart *chart, int first, us_vec position) {
    const us_grid *grid = &chart->walkable;
    us_frontier frontier = {0};
    double x = 0, y = 0;
    float least = INFINITY;
    int count = 0;
    chart->queue[count++] = first;
    chart->marks[first] = FLOOR;
    for (int i = 0; i < count; i++) {
        int index = chart->queue[i];
        us_cell cell = us_grid_cell(grid, index);
        us_vec centre = us_cell_centre(cell);
        x += centre.x;
        y += centre.y;
        float distance = us_distance(centre, position);
        if (distance < least && grid->open[index] && !us_same_cell(cell, us_cell_at(position))) {
            least = distance;
            frontier.nearest = cell;
        }
        for (int side = 0; side < 8; side++) {
            int next = index + us_grid_offset(grid, us_neighbours[side]);
            if (chart->marks[next] == EDGE) {
                chart->marks[next] = FLOOR;
                chart->queue[count++] = next;
            }
        }
    }
    frontier.centroid = (us_vec){(float)(x / count), (float)(y / count)};
    if (least < INFINITY)
        chart->frontiers[chart->frontier_count++] = frontier;
}

void us_chart_review(us_chart *chart, float oldest, us_vec position) {
    forget(chart, oldest);
    if (chart->clearance.nearness)
        keep_clear_of_walls(chart);
    int stride = chart->walkable.stride;
    for (int i = 0; i < chart->known_count; i++) {
        uint8_t *mark = &chart->marks[chart->known[i]];
        /* Sides only: the wall in a room's very corner is never hit by a ray. */
        if (*mark == FLOOR && (mark[-1] == UNKNOWN || mark[1] == UNKNOWN ||
                               mark[-stride] == UNKNOWN || mark[stride] == UNKNOWN))
            *mark = EDGE;
    }
    chart->frontier_count = 0;
    for (int i = 0; i < chart->known_count; i++)
        if (chart->marks[chart->known[i]] == EDGE)
            gather_frontier(chart, chart->known[i], position);
}

static float distance_if_wall(const us_chart *chart, us_cell cell, us_vec point) {
    const us_grid *grid = &chart->walkable;
    bool charted = cell.x >= -1 && cell.y >= -1 && cell.x <= grid->width && cell.y <= grid->height;
    return charted && chart->marks[us_grid_index(grid, cell)] == WALL
               ? us_distance(us_cell_centre(cell), point)
               : INFINITY;
}

float us_chart_wall_distance(const us_chart *chart, us_vec point) {
    if (!chart->knows_a_wall)
        return 0;
    /* Search square rings outward, for as long as that is cheaper than trying every known cell. */
    us_cell middle = us_cell_at(point);
    float least = INFINITY;
    for (int ring = 0; 4 * ring * ring < chart->known_count; ring++) {
        if ((float)ring - 0.5f >= least)
            return least;
        for (int y = -ring; y <= ring; y++)
            for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
                float distance =
                    distance_if_wall(chart, us_cell_step(middle, (us_cell){x, y}), point);
                least = US_MIN(least, distance);
            }
    }
    for (int i = 0; i < chart->known_count; i++) {
        float distance =
            distance_if_wall(chart, us_grid_cell(&chart->walkable, chart->known[i]), point);
        least = US_MIN(least, distance);
    }
    return least;
}

#include "runtime/games/marble/way.h"

#include <assert.h>
#include <string.h>

enum { POINTS_A_CELL = 14 };

static us_vec place_of(const us_way *way, int point) {
    int row = point / way->columns;
    return us_scale((us_vec){(float)(point % way->columns), (float)row}, 1.0f / POINTS_A_CELL);
}

/* A step costs more the nearer it is to a hole, and a little less along a wall, which steadies the
 * ball. */
static float toll_at(const us_maze *maze, us_vec at) {
    us_nearness near = us_maze_nearness(maze, at);
    float danger = 1 - near.hole_gap / US_MAZE_NEAR;
    if (near.wall_gap < -0.01f || near.hole_gap < 0.02f)
        return INFINITY;
    return (near.wall_gap < 0.04f && !near.at_wall_end ? 0.8f : 1) + 12 * danger * danger;
}

/* Bellman and Ford's, with a queue of the points whose cost has fallen. */
static void flow(us_way *way, const float *tolls, int *queue, bool *queued, int waiting) {
    int count = way->columns * way->rows;
    for (int head = 0; waiting > 0; head = (head + 1) % count, waiting--) {
        assert(waiting <= count && queued[queue[head]]);
        int point = queue[head];
        queued[point] = false;
        for (int i = 0; i < 9; i++) {
            int other = point + (i / 3 - 1) * way->columns + i % 3 - 1;
            float cost = way->costs[point] + tolls[other] * (i % 2 ? 1 : 1.4142f) / POINTS_A_CELL;
            if (!(cost < way->costs[other]))
                continue;
            way->costs[other] = cost;
            way->next[other] = point;
            if (!queued[other])
                queue[(head + waiting++) % count] = other;
            queued[other] = true;
        }
    }
}

bool us_way_find(us_way *way, us_pool *pool, us_error *error) {
    way->columns = (int)(way->maze.size.x * POINTS_A_CELL) + 1;
    way->rows = (int)(way->maze.size.y * POINTS_A_CELL) + 1;
    int count = way->columns * way->rows, waiting = 0;
    us_pool scratch = {0};
    float *tolls = US_NEW(&scratch, float, count, error);
    int *queue = US_NEW(&scratch, int, count, error);
    bool *queued = US_NEW(&scratch, bool, count, error);
    bool ok = tolls && queue && queued && (way->costs = US_NEW(pool, float, count, error)) &&
              (way->next = US_NEW(pool, int, count, error));
    for (int point = 0; ok && point < count; point++) {
        /* The rim is in a wall, so no open point lacks a neighbour. */
        tolls[point] = toll_at(&way->maze, place_of(way, point));
        queued[point] =
            isfinite(tolls[point]) &&
            us_distance(place_of(way, point), way->maze.finish) < 0.6f * US_MARBLE_FINISH_RADIUS;
        way->costs[point] = queued[point] ? 0 : INFINITY;
        way->next[point] = point;
        if (queued[point])
            queue[waiting++] = point;
    }
    if (ok)
        flow(way, tolls, queue, queued, waiting);
    us_pool_free(&scratch);
    return ok;
}

static void *kept(us_list list, size_t size, us_pool *pool, us_error *error) {
    void *copy = us_pool_alloc(pool, list.count, size, error);
    return copy && list.count > 0 ? memcpy(copy, list.items, list.count * size) : copy;
}

bool us_way_sense(us_way *way, const us_seat *seat, us_pool *pool, us_error *error) {
    us_marble_state state;
    us_seat_copy_observation(seat, &state);
    us_maze *maze = &way->maze;
    *maze = (us_maze){.start = state.ball, .finish = state.finish};
    us_list list = us_seat_sense(seat, US_MARBLE_WALLS, NULL);
    maze->walls = kept(list, sizeof(us_marble_wall), pool, error);
    maze->wall_count = list.count;
    list = us_seat_sense(seat, US_MARBLE_HOLES, NULL);
    maze->holes = kept(list, sizeof(us_marble_hole), pool, error);
    maze->hole_count = list.count;
    return maze->walls && maze->holes && us_maze_index(maze, pool, error) &&
           us_way_find(way, pool, error);
}

/* The nearest point with a way, among the sixteen about a place; or -1. */
static int point_near(const us_way *way, us_vec at) {
    int left = (int)us_limited(at.x * POINTS_A_CELL, 1e4f) - 1,
        top = (int)us_limited(at.y * POINTS_A_CELL, 1e4f) - 1, best = -1;
    for (int y = US_MAX(top, 0); y < US_MIN(top + 4, way->rows); y++)
        for (int x = US_MAX(left, 0); x < US_MIN(left + 4, way->columns); x++) {
            int point = y * way->columns + x;
            if (isfinite(way->costs[point]) &&
                (best < 0 ||
                 us_distance(place_of(way, point), at) < us_distance(place_of(way, best), at)))
                best = point;
        }
    return best;
}

float us_way_cost(const us_way *way, us_vec from) {
    int point = point_near(way, from);
    return point < 0 ? INFINITY : way->costs[point];
}

us_vec us_way_ahead(const us_way *way, us_vec from, float distance) {
    int point = point_near(way, from);
    for (; point >= 0 && distance > 0 && way->next[point] != point; point = way->next[point])
        distance -= us_distance(place_of(way, point), place_of(way, way->next[point]));
    return point < 0 ? from : way->next[point] == point ? way->maze.finish : place_of(way, point);
}

us_marble_input us_tilt_for(const us_marble_rules *rules, us_vec acceleration) {
    us_vec tilt = us_scale(acceleration, 1 / (rules->gravity * rules->tilt));
    float larger = US_MAX(US_MAX(fabsf(tilt.x), fabsf(tilt.y)), 1);
    return (us_marble_input){us_scale(tilt, 1 / larger), false};
}

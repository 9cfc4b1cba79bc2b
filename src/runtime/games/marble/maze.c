#include "runtime/games/marble/maze.h"

/* Goes over each wall or hole and each patch near it. It runs twice: to count them, and then to
 * list them. */
static void spread(us_maze *maze, int *places, uint16_t *near) {
    const float side = 1.0f / US_MAZE_PATCHES;
    for (int thing = 0; thing < maze->wall_count + maze->hole_count; thing++) {
        int hole = thing - maze->wall_count;
        us_marble_wall line =
            hole < 0 ? maze->walls[thing]
                     : (us_marble_wall){maze->holes[hole].centre, maze->holes[hole].centre};
        float reach =
            (hole < 0 ? US_WALL_GAP : maze->holes[hole].radius) + US_MAZE_NEAR + 0.7072f * side;
        int left = US_MAX((int)((US_MIN(line.from.x, line.to.x) - reach) / side), 0),
            right =
                US_MIN((int)((US_MAX(line.from.x, line.to.x) + reach) / side), maze->columns - 1),
            top = US_MAX((int)((US_MIN(line.from.y, line.to.y) - reach) / side), 0),
            bottom = US_MIN((int)((US_MAX(line.from.y, line.to.y) + reach) / side), maze->rows - 1);
        for (int y = top; y <= bottom; y++)
            for (int x = left; x <= right; x++) {
                us_vec centre = {((float)x + 0.5f) * side, ((float)y + 0.5f) * side};
                int *place = &places[2 * (y * maze->columns + x) + (hole >= 0)];
                if (us_distance(centre, us_nearest_on(line, centre)) > reach)
                    continue;
                if (near)
                    near[--*place] = (uint16_t)(hole < 0 ? thing : hole);
                else
                    ++*place;
            }
    }
}

bool us_maze_index(us_maze *maze, us_pool *pool, us_error *error) {
    maze->size = maze->walls[1].to;
    maze->columns = (int)ceilf(maze->size.x * US_MAZE_PATCHES);
    maze->rows = (int)ceilf(maze->size.y * US_MAZE_PATCHES);
    int lists = 2 * maze->columns * maze->rows;
    if (!(maze->firsts = US_NEW(pool, int, lists + 1, error)))
        return false;
    spread(maze, maze->firsts, NULL);
    for (int i = 1; i <= lists; i++)
        maze->firsts[i] += maze->firsts[i - 1];
    if (!(maze->near = US_NEW(pool, uint16_t, maze->firsts[lists], error)))
        return false;
    spread(maze, maze->firsts, maze->near);
    return true;
}

us_nearness us_maze_nearness(const us_maze *maze, us_vec at) {
    const int *patch = us_maze_patch(maze, at);
    us_nearness found = {
        .wall_gap = US_MAZE_NEAR, .hole_gap = US_MAZE_NEAR, .corner_gap = US_MAZE_NEAR};
    for (int pass = 0; pass < 2; pass++)
        for (int i = patch[0]; i < patch[1]; i++) {
            us_marble_wall wall = maze->walls[maze->near[i]];
            us_vec nearest = us_nearest_on(wall, at), away = us_subtract(at, nearest);
            float gap = us_length(away) - US_WALL_GAP;
            if (pass == 0 && gap < found.wall_gap) {
                found.wall_gap = gap;
                found.normal = us_unit(away);
                found.at_wall_end =
                    US_MIN(us_distance(nearest, wall.from), us_distance(nearest, wall.to)) == 0;
            } else if (pass == 1 && gap < found.corner_gap &&
                       fabsf(us_dot(us_unit(away), found.normal)) < 0.75f) {
                found.corner_gap = gap;
            }
        }
    for (int i = patch[1]; i < patch[2]; i++) {
        const us_marble_hole *hole = &maze->holes[maze->near[i]];
        found.hole_gap = US_MIN(found.hole_gap, us_distance(at, hole->centre) - hole->radius);
    }
    return found;
}

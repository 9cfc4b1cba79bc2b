/* A maze's walls and holes, and which of them are near each place. */
#pragma once

#include "runtime/base/maths.h"
#include "runtime/base/memory.h"
#include "understudy/marble.h"

enum { US_MAZE_MARK = 0x55534d5a };

/* How far the ball's centre stays from a wall's line; and a hole's usual size.
 */
#define US_WALL_GAP (US_MARBLE_BALL_RADIUS + US_MARBLE_WALL_THICKNESS / 2)
#define US_HOLE_RADIUS 0.38f

enum { US_RIM_WALLS = 4, US_MAZE_PATCHES = 2 /* To a cell's side. */ };

struct us_maze {
    int32_t mark; /* US_MAZE_MARK, which tells it from a us_level. */
    us_vec size, start, finish;
    const us_marble_wall *walls;
    const us_marble_hole *holes;
    int wall_count, hole_count, columns, rows;
    /* For each patch, the walls and then the holes that a ball there or just beside it could touch.
     */
    int *firsts; /* Two a patch, and one more. */
    uint16_t *near;
    us_pool pool;
};

/* Fills the size and the patches from the walls and holes. */
bool us_maze_index(us_maze *maze, us_pool *pool, us_error *error);

/* Its walls are near[at[0]] up to near[at[1]], and its holes from there up to near[at[2]]. */
static inline const int *us_maze_patch(const us_maze *maze, us_vec at) {
    int x = (int)US_CLAMP(at.x * US_MAZE_PATCHES, 0, (float)(maze->columns - 1)),
        y = (int)US_CLAMP(at.y * US_MAZE_PATCHES, 0, (float)(maze->rows - 1));
    return maze->firsts + (size_t)2 * (y * maze->columns + x);
}

static inline us_vec us_nearest_on(us_marble_wall wall, us_vec at) {
    us_vec along = us_subtract(wall.to, wall.from);
    float passed = us_dot(us_subtract(at, wall.from), along), whole = us_dot(along, along);
    return passed <= 0       ? wall.from
           : passed >= whole ? wall.to
                             : us_add(wall.from, us_scale(along, passed / whole));
}

/* The gaps between a ball and what is near. They are known up to US_MAZE_NEAR, and are negative
 * inside. */
#define US_MAZE_NEAR 0.25f
typedef struct us_nearness {
    float wall_gap, hole_gap;
    us_vec normal;    /* Away from the nearest wall. */
    bool at_wall_end; /* The nearest point of that is an end. */
    float corner_gap; /* To the nearest wall that faces another way. */
} us_nearness;

us_nearness us_maze_nearness(const us_maze *maze, us_vec at);

#include "runtime/playtest/persona/ground.h"

#include "runtime/world/sight/line.h"
#include "runtime/world/sight/ray.h"

#include <stdlib.h>

static bool is_seen(const us_player_memory *memory, int floor) {
    return memory->flags[floor] & US_MEMORY_KNOWN || (floor && !memory->grid.open[floor]);
}

int us_ground_in(const us_player_memory *memory, us_cell cell, float height) {
    if (!memory->grid.floors)
        return us_grid_index(&memory->grid, cell);
    us_solid_range solids = us_solids_in(memory->grid.floors, cell.x, cell.y);
    for (const us_solid *solid = solids.first; solid < solids.end; solid++)
        if (solid->floor > 0 && is_seen(memory, solid->floor) &&
            fabsf(solid->high - height) < memory->level_within)
            return solid->floor;
    return 0;
}

int us_ground_beside(const us_player_memory *memory, int floor, int side) {
    if (!memory->grid.floors)
        return us_grid_beside(&memory->grid, floor, side);
    int32_t(*next)[4] = memory->grid.floors->next;
    int beside = next[floor][side];
    for (int back = (side + 1) % 2; back < 4 && !beside && !is_seen(memory, floor); back += 2) {
        int round = next[next[next[floor][back]][side]][back ^ 2];
        beside = is_seen(memory, round) ? 0 : round;
    }
    return beside;
}

/* A line over a level with heights. */
typedef struct walk {
    us_ray ray;
    int floor;    /* 0 on ground of which it knows nothing. */
    float height; /* Of the last floor. */
} walk;

/* Goes on to the next cell, and returns whether nothing is known to be in the way. */
static bool walk_on(const us_player_memory *memory, walk *w) {
    int32_t(*next)[4] = memory->grid.floors->next;
    int side = us_ray_side(&w->ray), from = w->floor;
    us_ray_advance(&w->ray);
    w->floor = next[from][side];
    if (!w->floor && memory->flags[from] & US_MEMORY_KNOWN)
        return false;
    if (!w->floor) {
        w->floor = us_ground_in(memory, w->ray.cell, w->height);
        if (!w->floor)
            return us_grid_holds(&memory->grid, w->ray.cell);
        if (!next[w->floor][side ^ 2])
            return false;
    }
    w->height = us_grid_height(&memory->grid, w->floor);
    return memory->grid.open[w->floor];
}

float us_ground_room(const us_player_memory *memory, int floor, us_vec origin, us_vec direction,
                     float range) {
    if (!memory->grid.floors)
        return us_ray_cast(&memory->grid, origin, direction, range);
    walk w = {us_ray_start(origin, direction), floor, us_grid_height(&memory->grid, floor)};
    for (bool open = memory->grid.open[floor]; open && w.ray.distance < range;)
        open = walk_on(memory, &w);
    return US_MIN(w.ray.distance, range);
}

int us_ground_harm(const us_player_memory *memory, int floor, us_vec a, us_vec b) {
    us_ray ray = us_ray_start(a, us_subtract(b, a));
    int harm = 0;
    while (US_MIN(ray.next.x, ray.next.y) <= 1) {
        floor = us_grid_beside(&memory->grid, floor, us_ray_side(&ray));
        harm = US_MAX(harm, memory->harm[floor]);
        if (!memory->grid.open[floor])
            break;
        us_ray_advance(&ray);
    }
    return harm;
}

bool us_ground_walk(const us_player_memory *memory, int from, us_vec a, int to, us_vec b,
                    float margin) {
    const us_grid *grid = &memory->grid;
    if (!grid->floors)
        return us_line_clear(grid, a, b, margin);
    walk w = {us_ray_start(a, us_subtract(b, a)), from, us_grid_height(grid, from)};
    us_cell last = us_cell_at(b);
    for (int steps = abs(last.x - w.ray.cell.x) + abs(last.y - w.ray.cell.y); steps > 0; steps--)
        if (!walk_on(memory, &w))
            return false;
    return w.floor ? w.floor == to
                   : !is_seen(memory, to) &&
                         fabsf(us_grid_height(grid, to) - w.height) < memory->level_within;
}

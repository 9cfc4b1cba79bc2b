#include "runtime/playtest/explore/sight.h"

#include "runtime/world/sight/line.h"
#include "runtime/world/straight.h"

int us_floor_from_above(const us_level *level, us_cell cell, float z) {
    us_solid_range solids = us_solids_in(level->grid.floors, cell.x, cell.y);
    int shown = 0;
    for (const us_solid *solid = solids.first; solid < solids.end; solid++)
        if (solid->floor > 0 && (!shown || solid->high < z + level->body.height))
            shown = solid->floor;
    return shown;
}

static bool has_no_wall_to(const us_level *level, const us_explore_rules *rules, us_vec eye,
                           us_vec point) {
    return us_level_box_clear(level, us_cell_at(eye), us_cell_at(point)) ||
           (rules->sight_rule != US_SIGHT_BOX && us_line_clear(&level->grid, eye, point, 0));
}

bool us_explore_unhidden(const us_level *level, const us_explore_rules *rules, us_vec3 feet,
                         us_vec3 place) {
    const us_grid *grid = &level->grid;
    if (rules->sight_rule == US_SIGHT_WINDOW)
        return us_submaps_show(level->maps, us_cell_at(us_flat(feet)),
                               us_cell_at(us_flat(place))) &&
               (!grid->floors ||
                us_grid_height(grid, us_floor_from_above(level, us_cell_at(us_flat(place)),
                                                         feet.z)) == place.z);
    if (!grid->floors)
        return has_no_wall_to(level, rules, us_flat(feet), us_flat(place));
    feet.z += us_explore_eye(level, rules);
    place.z += us_explore_aim(level);
    return us_solids_clear(grid->floors, level->grid.shut, feet, place);
}

bool us_explore_sees(const us_level *level, const us_explore_rules *rules, us_vec3 feet,
                     float heading, us_vec3 place) {
    us_vec eye = us_flat(feet), towards = us_subtract(us_flat(place), eye);
    if (us_same_cell(us_cell_at(eye), us_cell_at(us_flat(place))))
        return !level->scene || fabsf(feet.z - place.z) < us_explore_aim(level) ||
               us_explore_unhidden(level, rules, feet, place);
    if (rules->sight_rule == US_SIGHT_WINDOW
            ? US_MAX(fabsf(towards.x), fabsf(towards.y)) > rules->sight
            : us_dot(towards, towards) > rules->sight * rules->sight)
        return false;
    return us_explore_faces(rules, eye, heading, us_flat(place)) &&
           us_explore_unhidden(level, rules, feet, place);
}

bool us_explore_has_way_to(const us_level *level, const us_explore_rules *rules, us_vec3 feet,
                           int floor, const us_target *target) {
    us_vec point = us_cell_centre(target->cell);
    return level->grid.floors
               ? us_straight_walk(&level->grid, floor, us_flat(feet), target->floor, point, 0)
               : has_no_wall_to(level, rules, us_flat(feet), point);
}

bool us_explore_within_reach(const us_level *level, const us_explore_rules *rules, us_vec3 feet,
                             int floor, const us_target *target) {
    return floor == target->floor ||
           (us_distance(us_flat(feet), us_cell_centre(target->cell)) <= rules->reach &&
            us_explore_has_way_to(level, rules, feet, floor, target));
}

enum { MOST_HEADINGS = 24 };

/* How open each of some evenly spaced headings is from the start. Returns how many there are. */
static int measure_headings(const us_level *level, const us_explore_rules *rules, float *room) {
    /* Five rays together, so that a view down a street beats a glimpse through a gap. */
    us_vec eye = us_cell_centre(level->start);
    int count = rules->move == US_MOVE_GRID ? 4 : MOST_HEADINGS;
    for (int i = 0; i < count; i++) {
        room[i] = 0;
        for (int aside = -10; aside <= 10; aside += 5)
            room[i] += us_straight_room(&level->grid, level->start_floor, eye,
                                        us_direction((float)i * 360 / (float)count + (float)aside),
                                        2.0f * US_LONGEST_SIDE);
    }
    return count;
}

static int most_open(const float *room, int count) {
    int best = 0;
    for (int i = 1; i < count; i++)
        best = room[i] > room[best] * 1.0001f ? i : best;
    return best;
}

float us_explore_most_open_heading(const us_level *level, const us_explore_rules *rules) {
    float room[MOST_HEADINGS];
    int count = measure_headings(level, rules, room);
    return (float)most_open(room, count) * 360 / (float)count;
}

float us_explore_draw_open_heading(const us_level *level, const us_explore_rules *rules,
                                   us_random *random) {
    float room[MOST_HEADINGS];
    int count = measure_headings(level, rules, room), best = most_open(room, count), drawn = best;
    for (int i = 0, alike = 0; i < count; i++)
        if (room[i] >= 0.95f * room[best] && us_random_below(random, ++alike) == 0)
            drawn = i;
    return (float)drawn * 360 / (float)count;
}

#include "runtime/playtest/explore/sight.h"

#include "runtime/world/sight/line.h"
#include "runtime/world/sight/ray.h"

bool us_explore_unhidden(const us_level *level, const us_explore_rules *rules, us_vec eye,
                         us_cell cell) {
    if (us_level_box_clear(level, us_cell_at(eye), cell))
        return true;
    return rules->sight_rule == US_SIGHT_LINE &&
           us_line_clear(&level->grid, eye, us_cell_centre(cell), 0);
}

bool us_explore_sees(const us_level *level, const us_explore_rules *rules, us_vec eye,
                     float heading, us_cell cell) {
    if (us_same_cell(us_cell_at(eye), cell))
        return true;
    us_vec towards = us_subtract(us_cell_centre(cell), eye);
    if (us_dot(towards, towards) > rules->sight * rules->sight)
        return false;
    return us_explore_faces(rules, eye, heading, cell) &&
           us_explore_unhidden(level, rules, eye, cell);
}

bool us_explore_within_reach(const us_explore_rules *rules, us_vec position, us_cell target) {
    return us_same_cell(us_cell_at(position), target) ||
           us_distance(position, us_cell_centre(target)) <= rules->reach;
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
            room[i] += us_ray_cast(&level->grid, eye,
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

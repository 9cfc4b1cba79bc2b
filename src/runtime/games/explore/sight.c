#include "runtime/games/explore/sight.h"

#include "runtime/world/ray.h"
#include "runtime/world/sight.h"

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

float us_explore_most_open_heading(const us_level *level, const us_explore_rules *rules) {
    /* Five rays together, so that a view down a street beats a glimpse through a gap. */
    us_vec eye = us_cell_centre(level->start);
    int best = 0, step = rules->move == US_MOVE_GRID ? 90 : 15;
    float most = 0;
    for (int heading = 0; heading < 360; heading += step) {
        float room = 0;
        for (int aside = -10; aside <= 10; aside += 5)
            room += us_ray_cast(&level->grid, eye, us_direction((float)(heading + aside)),
                                2.0f * US_LONGEST_SIDE);
        if (room > most * 1.0001f) {
            most = room;
            best = heading;
        }
    }
    return (float)best;
}

/* What the rules of explore let a player see and find. */
#pragma once

#include "runtime/base/random.h"
#include "runtime/world/level.h"
#include "understudy/explore.h"

/* Whether no wall hides a floor cell's centre from `eye`, by the rules' `sight_rule`. */
bool us_explore_unhidden(const us_level *level, const us_explore_rules *rules, us_vec eye,
                         us_cell cell);

/* Whether a cell's centre lies within the field of view. */
static inline bool us_explore_faces(const us_explore_rules *rules, us_vec eye, float heading,
                                    us_cell cell) {
    return rules->field_of_view >= 360 ||
           fabsf(us_turn_between(heading, us_heading(us_subtract(us_cell_centre(cell), eye)))) <=
               rules->field_of_view / 2;
}

/* Both of those, within the range of sight. The cell underfoot is always seen. */
bool us_explore_sees(const us_level *level, const us_explore_rules *rules, us_vec eye,
                     float heading, us_cell cell);

/* Whether a target is near enough to be found, if it is seen. */
bool us_explore_within_reach(const us_explore_rules *rules, us_vec position, us_cell target);

/* The heading from the start along which the walls are furthest. */
float us_explore_most_open_heading(const us_level *level, const us_explore_rules *rules);

/* Any of those that are about as open. Taking the first would favour the east of a drawing. */
float us_explore_draw_open_heading(const us_level *level, const us_explore_rules *rules,
                                   us_random *random);

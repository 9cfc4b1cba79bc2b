/* The tables that describe the rules, input, state and senses of marble. */
#include "runtime/games/marble/match.h"

#define RULE(...) US_SETTING(REAL, us_marble_rules, __VA_ARGS__)
static const us_field rule_list[] = {
    RULE(gravity, "cells/s^2", 1, 300, 30,
         "Times the sine of the tilt, it is the ball's acceleration"),
    RULE(tilt, "rad", 0.01, 0.5, 0.2, "The most, about each axis"),
    RULE(tilt_speed, "rad/s", 0.05, 100, 2, "The fastest that the board turns"),
    RULE(friction, "1/s", 0, 5, 0, "The share of its speed that the ball loses"),
    RULE(restitution, "", 0, 1, 0.1, "The share of the speed into a wall that comes back"),
    RULE(time_limit, "s", 0.1, 3600, 120, "When an unfinished run ends"),
    US_SETTING(WHOLE, us_marble_rules, tick_rate, "1/s", 30, 240, 60, "Steps"),
};
const us_fields us_marble_rule_fields = US_FIELDS(us_marble_rules, rule_list);

static const us_field input[] = {
    US_SETTING(REAL, us_marble_input, tilt.x, "", -1, 1, 0, "Share of the most, downhill along +x"),
    US_SETTING(REAL, us_marble_input, tilt.y, "", -1, 1, 0, "Share of the most, downhill along +y"),
    US_SETTING(FLAG, us_marble_input, give_up, "", 0, 1, 0, "Ends the match unfinished"),
};
const us_fields us_marble_input_fields = US_FIELDS(us_marble_input, input);

static const us_field collision[] = {
    US_READING(REAL, us_marble_collision, before, "s", "The end of the step, at most"),
    US_VECTOR(us_marble_collision, position, "cells", "Of the ball"),
    US_VECTOR(us_marble_collision, velocity, "cells/s", "Of the ball, afterwards"),
};
static const us_fields collision_fields = US_FIELDS(us_marble_collision, collision);

static const us_field state[] = {
    US_READING(WHOLE, us_marble_state, ticks, "ticks", "Since the start"),
    US_VECTOR(us_marble_state, ball, "cells", "From the top left corner"),
    US_VECTOR(us_marble_state, ball_velocity, "cells/s", "Along the board"),
    US_VECTOR(us_marble_state, tilt, "rad", "Downhill"),
    US_READING(REAL, us_marble_state, depth, "cells", "That it has fallen"),
    US_VECTOR(us_marble_state, size, "cells", "Of the board"),
    US_VECTOR(us_marble_state, finish, "cells", "From the top left corner"),
    US_LIST(us_marble_state, collisions, &collision_fields, "With walls, within the last step"),
};
const us_fields us_marble_state_fields = US_FIELDS(us_marble_state, state);

static const us_field wall[] = {US_VECTOR(us_marble_wall, from, "cells", "One end"),
                                US_VECTOR(us_marble_wall, to, "cells", "The other")};
const us_fields us_wall_fields = US_FIELDS(us_marble_wall, wall);

static const us_field hole[] = {
    US_VECTOR(us_marble_hole, centre, "cells", "From the top left corner"),
    US_READING(REAL, us_marble_hole, radius, "cells", "A ball whose centre is within this falls")};
const us_fields us_hole_fields = US_FIELDS(us_marble_hole, hole);

void us_marble_fill_defaults(us_marble_rules *rules, size_t size) {
    us_sized_defaults(&us_marble_rule_fields, rules, size);
}

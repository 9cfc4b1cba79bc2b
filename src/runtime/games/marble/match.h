/* A match of marble. */
#pragma once

#include "runtime/base/field.h"
#include "runtime/game/play.h"
#include "runtime/games/marble/maze.h"

typedef struct us_marble_match {
    us_marble_rules rules;
    const us_maze *maze;
    us_marble_state state;
    us_status status;
    float step, sinking, left; /* The last is of this step, as the move in hand began. */
    int last_tick;
    const us_marble_hole *hole; /* That it is falling into, or NULL. */
    us_marble_collision collisions[8];
} us_marble_match;

extern const us_fields us_marble_rule_fields, us_marble_input_fields, us_marble_state_fields;
extern const us_fields us_wall_fields, us_hole_fields;

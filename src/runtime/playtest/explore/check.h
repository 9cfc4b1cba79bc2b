/* Whether a level can be played and finished, as errors. */
#pragma once

#include "runtime/playtest/explore/reach.h"

/* us_explore_check(), except that a level which only its locked doors make impossible passes. */
bool us_explore_check_walls(const us_level *level, const us_explore_rules *rules, us_error *error);

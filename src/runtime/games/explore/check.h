/* Whether a level can be played and finished, as errors. */
#pragma once

#include "runtime/games/explore/reach.h"

/*
 * us_explore_check(), except that a level which only its locked doors make impossible passes. Fills
 * `reachable`, for each of the level's targets, with whether it can be found by using the keys that
 * can be.
 */
bool us_explore_survey(const us_level *level, const us_explore_rules *rules, bool *reachable,
                       us_error *error);

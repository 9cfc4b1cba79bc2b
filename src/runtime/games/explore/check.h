/* What a player can get to on a level. */
#pragma once

#include "runtime/world/locks.h"
#include "understudy/explore.h"

/*
 * us_explore_check(), except that a level which only its locked doors make impossible passes: bots
 * can still show how players would fare there. Fills `reachable`, for each of the level's targets,
 * with whether it can be found by using the keys that can be.
 */
bool us_explore_survey(const us_level *level, const us_explore_rules *rules, bool *reachable,
                       us_error *error);

/* The target or exit for want of which nobody can finish; -1 if they can. */
int us_explore_obstacle(const us_level *level, const bool *reachable);

/* A persona under a camera above, who holds one of four keys, and seldom two. */
#pragma once

#include "runtime/playtest/persona/gait.h"

/* Keeps or changes the keys, for the gait's aim and the next `seconds`. */
void us_keys_choose(us_gait *gait, const us_explore_observation *now, float seconds);

void us_keys_move(us_gait *gait, const us_explore_observation *now, us_explore_input *input);

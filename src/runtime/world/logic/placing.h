/* From the boxes and ranges of a level's mechanisms to their zones. */
#pragma once

#include "runtime/world/level.h"

/* The level must be whole but for its zones. */
bool us_level_place_mechanisms(us_level *level, us_error *error);

/* Where users know a mechanism to be: on a drawn level in its own cell, though that may be wall. */
us_vec3 us_mechanism_place(const us_level *level, int index);

/* From the boxes and ranges of a level's mechanisms to their zones. */
#pragma once

#include "runtime/world/level.h"

/* The level must be whole but for its zones. */
bool us_level_place_mechanisms(us_level *level, us_error *error);

/* Whether a switch among brushes can be got at. Cells would fill its niche, so faces decide. */
#pragma once

#include "runtime/world/level.h"
#include "runtime/world/logic/box.h"

/* Starts as zeros, and its `faces` are for free(). */
typedef struct us_aim {
    us_cell_box box;
    us_vec3 (*faces)[3]; /* Those near it. */
    size_t count, capacity;
} us_aim;

/* With `movers`, those are in the way too, at their first stops. */
bool us_aim_at(us_aim *aim, const us_level *level, us_cell_box box, bool movers, us_error *error);

bool us_aim_is_clear(const us_aim *aim, const us_level *level, us_vec3 eye);

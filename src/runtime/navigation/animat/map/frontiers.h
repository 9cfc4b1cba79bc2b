/* Maps floor that the whiskers find before it is walked, which gives exploring its goals (7.3.4).
 */
#pragma once

#include "runtime/navigation/animat/map/mapping.h"

/* Drops pebbles on floor that has none, and beside corners that may hide some. */
void us_map_frontiers(us_mapping *mapping);

/* Drops a pebble near a point, which is given from the body, unless one is within `spacing`. The
 * height is a guess. Returns false if one is needed, and the body could not walk straight there. */
bool us_cover_point(us_mapping *mapping, us_vec3 point, float spacing, float clearance);

/* Moves a point, which is given from the body, until it is `clearance` from the outline or midway
 * across a narrow place. Returns whether there is room for the body there. */
bool us_outline_back_off(const us_outline *outline, us_vec *point, float clearance);

/* Remembers the things in sight, and corrects the body's position by landmarks (7.3.5). */
#pragma once

#include "runtime/navigation/animat/map/mapping.h"
#include "runtime/navigation/animat/map/objects.h"

/* Takes in one look. A landmark may move the body, or merge its area with another. */
void us_objects_see(us_objects *objects, us_mapping *mapping, const us_thing *things, int count);

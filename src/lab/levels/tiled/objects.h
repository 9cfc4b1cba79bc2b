/* A map's objects, with what their templates and their tiles give them. */
#pragma once

#include "lab/levels/tiled/map.h"

/* Lists the objects of every layer. The draft must have its size. */
bool us_tiled_read_objects(us_tiled *map, us_error *error);

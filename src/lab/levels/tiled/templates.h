/* An object with what its template gives it. */
#pragma once

#include "lab/levels/tiled/map.h"

/* An object of the file at `from`, with what its template gives. NULL on failure. */
json_t *us_tiled_instance(us_tiled *map, const char *from, json_t *own, us_error *error);

/* The tile that an object shows, with its flags; or 0. */
uint32_t us_tiled_gid(const json_t *object);

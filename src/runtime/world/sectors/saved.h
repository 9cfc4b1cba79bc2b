/* A map of sectors as a line of text, which follows its scene in a saved level. */
#pragma once

#include "runtime/world/sectors/map.h"

/* After `before`. NULL on failure. */
char *us_sector_map_save(const us_sector_map *map, const char *before, us_pool *pool,
                         us_error *error);

/* Where the map begins in a saved level; NULL if it has none. */
const char *us_saved_sector_map(const char *text);

/* It is not checked yet. */
bool us_sector_map_load(const char *line, us_sector_map *map, us_pool *pool, us_error *error);

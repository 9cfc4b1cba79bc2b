/* A map's tilesets, in it or in files of their own, and what they say of each tile. */
#pragma once

#include "lab/levels/tiled/map.h"

/* Takes over `json`, and returns it. */
json_t *us_tiled_keep(us_tiled *map, json_t *json);

/* A tileset or a template that the file at `from` names, read once only. NULL on failure. */
json_t *us_tiled_file(us_tiled *map, const char *from, const char *name, const char *what,
                      us_error *error);

/* Adds an item's properties to an object of plain values, as a us_editor_object has them. */
void us_tiled_add_properties(json_t *properties, const json_t *item);

/* What Tiled calls its class, and before 1.9 and in some files since, its type. */
const char *us_tiled_class(const json_t *item);

bool us_tiled_read_tilesets(us_tiled *map, us_error *error);
/* Both ignore the flags, and give NULL if there is none. */
us_tile *us_tiled_tile(const us_tiled *map, uint32_t gid);
const us_tileset *us_tiled_tileset(const us_tiled *map, uint32_t gid);

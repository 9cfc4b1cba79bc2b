/* From files to the names of levels, and back. */
#pragma once

#include "lab/text/files/input.h"

#define US_BESIDE_EXTENSION ".level.json"

/* The file's name without its known extensions: "maps/open1.map.txt" is "open1". */
char *us_level_name(const char *path, us_pool *pool, us_error *error);

bool us_is_beside_name(const char *path);

/*
 * Sets `found` to the one of `files` that holds the level, or to NULL. A map comes before a picture
 * of the same name, and a NAME.level.json that names a file before both. Two maps are an error.
 */
bool us_level_find(us_paths files, const char *name, const char **found, us_error *error);

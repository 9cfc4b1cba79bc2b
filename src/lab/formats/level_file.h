/* Levels in files, recognised by content: level text, the thesis's maps and Moving AI maps. */
#pragma once

#include "lab/formats/input.h"
#include "lab/parallel/work.h"
#include "runtime/world/level.h"

/* Both return NULL on failure. */
us_level *us_level_read(const char *path, const us_work *work, us_error *error);
us_level *us_level_parse(const us_input *input, const us_work *work, us_error *error);

/* The file's name without its known extensions: "maps/open1.map.txt" is "open1". */
char *us_level_name(const char *path, us_pool *pool, us_error *error);

/* As level text. */
void us_level_write(us_text *text, const us_level *level);

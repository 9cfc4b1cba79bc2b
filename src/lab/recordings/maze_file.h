/* Mazes for marble: our maze text, and the grids of the Open Inventor game. */
#pragma once

#include "lab/text/json.h"

/* Whether a file is in either format. */
bool us_is_maze_file(const char *path);

/* The scene of marble on a maze's file, or on a built-in one by its name. It must have a way to its
 * finish. `rules` may be NULL. NULL on failure. */
json_t *us_maze_scene(const char *path, json_t *rules, us_error *error);

/* The file name of a built-in maze, from 0 up; then NULL. */
const char *us_built_in_maze(int index);

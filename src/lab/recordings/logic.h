/* A level's doors, mechanisms and maps, as the browser draws them (web/games/explore/logic.js). */
#pragma once

#include "lab/text/json.h"
#include "runtime/world/level.h"

/* Whether there is any of that to draw. */
bool us_level_shows_logic(const us_level *level);

/* NULL if memory runs out. */
json_t *us_logic_json(const us_level *level);

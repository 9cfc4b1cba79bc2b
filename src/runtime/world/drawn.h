/* The last step in making a level that is drawn in cells. */
#pragma once

#include "runtime/world/level.h"

/*
 * Gives the level its relief, and lays its mechanisms on its floors. `relief` is a text as for
 * us_level_add_relief(), or NULL: the level then stays flat unless its mechanisms need links.
 */
bool us_level_finish(us_level *level, const char *relief, const us_body_rules *body, int *line,
                     us_error *error);

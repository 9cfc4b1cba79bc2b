/* Tiled's maps as one level: those of a .world, or one and those that its warps lead to. */
#pragma once

#include "lab/levels/draft/draft.h"

bool us_is_tiled_world(const json_t *root);
bool us_tiled_read_world(us_draft *draft, us_error *error);
bool us_tiled_read(us_draft *draft, us_error *error);

/* Reading one Tiled map: its area, then its walls, then what stands in it. */
#pragma once

#include "lab/levels/draft/draft.h"

/* It takes a map as us_tiled_parse() gives it. */
bool us_is_tiled(const json_t *root);
bool us_tiled_read_map(us_draft *draft, us_error *error);

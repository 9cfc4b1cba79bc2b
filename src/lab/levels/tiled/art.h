/* The pictures of an orthogonal map, as Tiled draws them. */
#pragma once

#include "lab/levels/tiled/map.h"

/* Adds its tiles, tile objects and image layers to the draft's art, if any is wanted. */
bool us_tiled_stamp_art(us_tiled *map, us_error *error);

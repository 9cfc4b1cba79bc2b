/* The triangles by which a map of sectors is drawn. */
#pragma once

#include "runtime/world/sectors/wiring.h"

/* Gives the scene walls, floors and ceilings, and a marker for each door. They are in the baking's
 * scratch. */
bool us_draw_sectors(us_wiring *wiring, us_scene *scene);

/* What one choice of walls or floor picks: a layer, some of its tiles, or tiles and objects of some
 * sort.
 */
#pragma once

#include "lab/levels/tiled/map.h"

/* Paints what a choice such as "Walls" or "property:solid" picks. Fails if it picks nothing. */
us_choice_painter us_tiled_paint_choice;

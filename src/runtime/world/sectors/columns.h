/* From stands to a level's floors, links, solids and doors. */
#pragma once

#include "runtime/world/sectors/wiring.h"

/* The baker must have been started. The doors are in the baking's scratch. */
bool us_fill_columns(us_wiring *wiring, us_baker *baker, us_furniture *furniture);

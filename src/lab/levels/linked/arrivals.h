/* Where each warp of an atlas leads. */
#pragma once

#include "lab/levels/linked/atlas.h"

/* Of maps that are laid out. Tells of the warps that lead nowhere, and counts in `crossings` those
 * that join two maps. */
bool us_atlas_find_arrivals(us_atlas *atlas, int *crossings, us_error *error);

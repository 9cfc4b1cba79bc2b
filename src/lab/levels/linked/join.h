/* From an atlas's maps to the one draft of their level. */
#pragma once

#include "lab/levels/linked/atlas.h"

/* Sets `linked` to whether any two maps touch, or have a warp between them. */
bool us_atlas_join(us_atlas *atlas, bool *linked, us_error *error);

/* Making an edit, which gives a new level and touches no file. */
#pragma once

#include "lab/levels/edits/edit.h"

/* The level with the edit made, under the same rules. NULL on failure. */
us_level *us_level_edited(const us_level *level, const us_level_edit *edit, us_error *error);

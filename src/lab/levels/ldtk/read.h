/* LDtk projects and their separate level files: walls from layers, props from entities. */
#pragma once

#include "lab/levels/draft/draft.h"

bool us_is_ldtk(const json_t *root);
bool us_ldtk_read(us_draft *draft, us_error *error);
/* Whether the project has a level of that name. */
bool us_ldtk_has_level(json_t *root, const char *name);

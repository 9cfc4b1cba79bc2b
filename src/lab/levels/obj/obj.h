/* Wavefront OBJ: its vertices and faces, and nothing else. */
#pragma once

#include "lab/levels/draft/draft.h"

bool us_is_mesh(us_span text);
bool us_mesh_read(us_draft *draft, us_error *error);

/* glTF, GLB, FBX and Collada. assimp reads them in a process of its own, as it trusts its input. */
#pragma once

#include "lab/levels/draft/draft.h"
#include "lab/platform/isolation.h"

bool us_is_for_assimp(const us_input *input);

/* Fills the draft's scene. */
bool us_assimp_read(us_draft *draft, us_error *error);

/* For us_isolated_serve(). */
us_isolated_task us_assimp_task;

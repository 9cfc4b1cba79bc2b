/* All that the studio says of its level, as web/studio/types.js describes it. */
#pragma once

#include "lab/studio/session/studio.h"

json_t *us_studio_state_json(const us_studio *studio);

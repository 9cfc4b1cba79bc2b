/* From a draft to a level: each prop gets a floor cell, and each door its key. */
#pragma once

#include "lab/levels/draft/draft.h"

/* NULL on failure. */
us_level *us_draft_finish(us_draft *draft, us_error *error);

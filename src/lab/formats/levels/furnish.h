/* From a draft to a level: each prop gets a floor cell, and each door its key. */
#pragma once

#include "lab/formats/levels/draft.h"

/* With `lenient`, a start or target that has no floor is left out with a warning. NULL on failure.
 */
us_level *us_draft_finish(us_draft *draft, bool lenient, us_error *error);

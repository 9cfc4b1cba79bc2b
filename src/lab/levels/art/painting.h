/* A level's own art as one picture, which covers all of its cells. */
#pragma once

#include "lab/levels/draft/draft.h"

/* Sets `url` to a PNG as a data URL, or to NULL if the draft has no art that can be read. */
bool us_paint_art(us_draft *draft, const char **url, us_pool *pool, us_error *error);

/* With no study: every game, on the built-in levels or a folder's. */
#pragma once

#include "lab/study/design/options.h"
#include "lab/text/json.h"

/* NULL on failure. */
json_t *us_free_play_design(const us_serve_options *options, us_error *error);

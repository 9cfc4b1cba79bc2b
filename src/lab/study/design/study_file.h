/* From a study's file to the design that the server takes. */
#pragma once

#include "lab/study/design/options.h"
#include "lab/text/json.h"

/* NULL on failure. */
json_t *us_study_design(const us_serve_options *options, us_error *error);

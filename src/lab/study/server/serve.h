/* Serving a study, or free play. */
#pragma once
#include "lab/study/design/options.h"

/* Prints the links, and returns when the work is stopped or the database has gone. */
bool us_serve(const us_serve_options *options, us_error *error);

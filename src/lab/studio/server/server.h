/* The studio's HTTP server, on loopback. */
#pragma once

#include "lab/studio/options.h"

/* Prints its link, and serves until the work is stopped. */
bool us_serve_studio(const us_studio_options *options, us_error *error);

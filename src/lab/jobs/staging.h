/* The scene that a command's GAME, --level and --rules ask for, with no bots in it. */
#pragma once

#include "lab/formats/scene.h"
#include "lab/jobs/jobs.h"

/* NULL on failure. */
json_t *us_stage(const us_request *request, const char *game, const char *level, us_error *error);

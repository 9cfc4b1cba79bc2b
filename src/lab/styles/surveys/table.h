/* The surveys table: player,question,answer; or, as forms export it, a player and a column a
 * question. */
#pragma once

#include "lab/styles/surveys/answers.h"

/* The texts come from `pool`; free() the list itself, even after a failure. */
bool us_surveys_read(const char *path, us_responses *responses, us_pool *pool, us_error *error);

/* One bot's run, for the page to play back. */
#pragma once

#include "lab/text/json.h"
#include "understudy/playtest.h"

/* Plays it again, for its states as a recording has them. NULL on failure. */
json_t *us_run_states_json(const us_playtest *test, int run, us_error *error);

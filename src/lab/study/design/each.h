/* How many replays of each kind of player a judge is shown. */
#pragma once

#include "lab/platform/work.h"
#include "lab/text/json.h"

/* Lowers the node's "each" to the number of people's runs that can be shown, so that people are
 * never rarer than a kind of bot. Fails if there are none. */
bool us_fit_each(json_t *node, int runs, const char *level, double seconds, const us_work *work,
                 us_error *error);

/* One file of rules for the several games of free play. It holds in each game that takes all of it.
 */
#pragma once

#include "lab/study/design/options.h"
#include "lab/text/json.h"

/* The file, if it holds in this game; else NULL. */
const char *us_free_rules(const us_serve_options *options, const char *game);

/* Once the games are on offer: says which keep their usual rules. Fails if all do. */
bool us_free_rules_check(const us_serve_options *options, const json_t *offers, us_error *error);

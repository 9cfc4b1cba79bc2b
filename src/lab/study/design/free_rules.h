/* One file of rules for the several games of free play. It holds wherever all of it can. */
#pragma once

#include "lab/dataset/inputs.h"

typedef struct us_free_rules {
    const char *path; /* NULL if none was given. */
    const us_work *work;
    json_t *taken, *refused; /* The games that it held in, and that it did not, as keys. */
    us_error first_cause;
} us_free_rules;

/* Each loads under the rules or, where they will not do, under the usual ones. */

/* For any game but explore. The level is NULL for one that takes none. NULL on failure. */
json_t *us_free_scene(us_free_rules *rules, const char *game, const char *level, us_error *error);
/* For explore. Free them in any case. */
bool us_free_inputs(us_free_rules *rules, us_paths levels, us_inputs *inputs, us_error *error);

/* Once these are on offer: says which games keep their usual rules. Fails if all do. */
bool us_free_rules_check(const us_free_rules *rules, const json_t *offers, us_error *error);

void us_free_rules_close(us_free_rules *rules);

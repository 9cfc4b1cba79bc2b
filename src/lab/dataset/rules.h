/* The rules that each level is played under, and the cast, which brings rules of its own. */
#pragma once

#include "lab/dataset/inputs.h"

/* Gives each level its rules: the defaults, under a database's or the cast's, under the level's,
 * under those that were given. */
bool us_inputs_settle_rules(us_inputs *inputs, us_error *error);

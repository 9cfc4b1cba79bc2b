/* A cast as JSON that a designer can read and edit. A packed one is read too. */
#pragma once

#include "lab/text/json.h"
#include "runtime/playtest/persona/cast.h"

/* Rules that the file leaves out stay as `cast` has them; traits are as in the built-in cast. */
bool us_cast_file_read(const char *path, us_cast *cast, us_error *error);

json_t *us_cast_json(const us_cast *cast);

/* The traits that differ among a persona's players. */
json_t *us_spread_json(const us_traits *spread);

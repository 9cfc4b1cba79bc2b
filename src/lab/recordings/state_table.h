/* States as CSV, with a column for each number: "robot.x", and in a list "towers.2.lit". */
#pragma once

#include "lab/text/json.h"

/* Adds a state's row to an object, by those names. The seconds are "t", and a choice is its word.
 */
json_t *us_state_by_name(json_t *object, const json_t *fields, const json_t *row);

/* Makes such an object, for the caller to free. */
typedef json_t *us_state_source(const void *context, size_t index);

/* One of the states of a recording, as a source. */
json_t *us_recorded_state(const void *recording, size_t index);

/* The columns are all that any of the objects has. */
void us_put_state_table(us_text *out, us_state_source *source, const void *context, size_t count);

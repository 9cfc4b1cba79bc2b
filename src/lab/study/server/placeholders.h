/* {code} and {recruit}, which stand for a participant's own in the ending of a study. */
#pragma once

#include "lab/text/json.h"

/* Fails if the ending's "link", "title" or "text" has any other. */
bool us_placeholders_check(const json_t *ending, us_error *error);

/* Fails if any text within a value has one of the two but `but`, for the other parts of a study. */
bool us_placeholders_refuse(const json_t *value, const char *but, us_error *error);

/* From the participant's "code" and "recruit". In the link they are percent-encoded. False if
 * memory ran out. */
bool us_placeholders_fill(json_t *ending, const json_t *participant);

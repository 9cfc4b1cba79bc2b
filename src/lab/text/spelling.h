/* Names that look alike are one name, whatever spaces and accents they were typed with. */
#pragma once

#include "lab/text/scan.h"
#include "lab/text/text.h"

/*
 * The name with composed accents, single plain spaces within and none around, and no invisible
 * marks. It lies in `room` or in `name`. Running out of memory marks `room` as failed.
 */
us_span us_name_tidied(us_span name, us_text *room);

/* The same, and without letter case or width: for comparing, not for showing. It lies in `room`. */
us_span us_name_folded(us_span name, us_text *room);

/* Whether they are equal when folded. */
bool us_same_name(us_span a, us_span b);

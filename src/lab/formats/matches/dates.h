/* Putting matches in order by their dates, however those are written. */
#pragma once

#include "lab/formats/matches/table.h"

/* Sets both readings of its `when`. */
void us_contest_read_date(us_contest *match, us_span cell);

/* The oldest first. Leaves them as they are, and not `dated`, unless every date can be read. */
bool us_matches_sort(us_matches *matches, const us_work *work, us_error *error);

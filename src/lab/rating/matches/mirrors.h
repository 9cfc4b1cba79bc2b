/* Tables that list each match twice, once from either side. */
#pragma once

#include "lab/rating/matches/list.h"
#include "lab/rating/matches/roles.h"

/* Keeps the first row of each such match. Fails where it is unclear whether the table is one. */
bool us_matches_drop_mirrors(us_matches *matches, const us_match_columns *columns,
                             const us_work *work, us_error *error);

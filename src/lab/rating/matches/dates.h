/* Putting matches in order by their dates, however those are written. */
#pragma once

#include "lab/rating/matches/list.h"

/* The oldest first. Fails if a date cannot be read, or the order depends on how it is. */
bool us_matches_sort(us_matches *matches, us_error *error);

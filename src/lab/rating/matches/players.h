/* Who the names in a table of results are: several may be one player, and one may be a team. */
#pragma once

#include "lab/rating/matches/list.h"
#include "lab/rating/matches/roles.h"

/* Adds a copy of `entrant` for each name in a text such as "Ann + Bob", where `sign` is " + ". */
bool us_matches_add_side(us_matches *matches, us_span names, const char *sign,
                         us_contestant entrant, us_error *error);

/*
 * Takes apart teams such as "Ann, Bob", and joins spellings such as "Ann" and "ann". Fails where
 * either is in doubt. The first `earlier` players stay as they are.
 */
bool us_matches_settle_players(us_matches *matches, const us_match_columns *columns, size_t earlier,
                               const us_work *work, us_error *error);

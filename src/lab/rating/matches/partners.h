/* Sides that have a column for each of their players. */
#pragma once

#include "lab/rating/matches/roles.h"

/* Adds the columns with headings such as "winner 2", "partner1" and "team1_player2". */
bool us_match_partners_find(const us_row *header, us_match_columns *columns, us_error *error);

/* Once the shape is known. Fails if a column that is not used may hold a side's partner. */
bool us_match_partners_check(const us_row *header, const us_match_columns *columns,
                             us_error *error);

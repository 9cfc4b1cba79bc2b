/* Finding which column of a table of results has which role. */
#pragma once

#include "lab/rating/matches/roles.h"

/* `given`, which may be NULL, is as in "a=Red,b=Blue+Green,result=4,date=none". */
bool us_match_columns_find(const us_row *header, const char *given, us_match_columns *columns,
                           us_error *error);

/* If no heading is known as the date's, takes the column whose cell in `first` is a date. */
bool us_match_columns_find_date(const us_row *header, const us_row *first,
                                us_match_columns *columns, us_error *error);

/* The page of ratings: standings, histories and forecasts. */
#pragma once

#include "lab/command/results.h"
#include "lab/rating/rating.h"

/* The results must have their answers, and the ratings their history. `follow` names the players
 * whose histories are plotted, with commas between; NULL for the leaders. */
bool us_rating_page(us_results *results, const us_ratings *ratings, const char *follow,
                    us_error *error);

/* What `understudy rate` says, but for its page. */
#pragma once

#include "lab/command/results.h"
#include "lab/rating/rating.h"

/* Fills the answers, the summary, the standings and the history. */
void us_rating_report(us_results *results, const us_ratings *ratings);

/* What `understudy match` says of a series. */
#pragma once

#include "lab/match/series.h"

/* Fills the answers, the summary and the page. */
void us_match_report(us_results *results, const us_match_series *series, const us_seating *seating);

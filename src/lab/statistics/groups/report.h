/* What `understudy stats` says of two groups. */
#pragma once

#include "lab/command/results.h"
#include "lab/statistics/groups/rank_test.h"

/* Fills the answers, the summary, the page and the table. */
void us_stats_report(us_results *results, const us_contrasts *contrasts);

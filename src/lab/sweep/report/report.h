/* A sweep's answers, and its page. */
#pragma once

#include "lab/command/results.h"
#include "lab/sweep/analysis.h"

/* Fills all of the results, with the summary and the tables. */
void us_sweep_report(us_results *results, const us_sweep_analysis *s);

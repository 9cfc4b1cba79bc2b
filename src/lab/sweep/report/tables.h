/* A sweep's tables and summary. Settings and trials count from 1. */
#pragma once

#include "lab/command/results.h"
#include "lab/sweep/analysis.h"

/* The files that follow the summary. */
extern const char *const us_sweep_tables[3];

void us_sweep_tabulate(us_results *results, const us_sweep_analysis *s);

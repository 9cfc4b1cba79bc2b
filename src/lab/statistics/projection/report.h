/* What `understudy project` says of a projection. */
#pragma once

#include "lab/command/results.h"
#include "lab/statistics/projection/projection.h"

/* Fills the answers, the summary, the page and the table. */
void us_projection_report(us_results *results, const us_projection *p);

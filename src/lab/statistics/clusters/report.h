/* What `understudy cluster` says of a table's groups. */
#pragma once

#include "lab/command/results.h"
#include "lab/statistics/clusters/grouping.h"
#include "lab/statistics/number_table.h"

/* Fills the answers, the summary, the page and clusters.csv. */
bool us_cluster_report(us_results *results, us_number_table *table, const us_grouping *grouping,
                       us_error *error);

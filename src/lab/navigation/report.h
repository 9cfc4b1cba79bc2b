/* What `navigate` says of its trips. */
#pragma once

#include "lab/command/results.h"
#include "lab/navigation/navigation.h"

/* Fills the answers, the summary, the table and, if the call has an output, the page. */
bool us_navigation_report(us_navigation *n, us_results *results, us_error *error);

/* What `imitate` says: its answers, its summary, the table of primitives and the page. */
#pragma once

#include "lab/command/results.h"
#include "lab/imitation/imitation.h"

void us_imitation_report(us_results *results, const us_imitation *im);

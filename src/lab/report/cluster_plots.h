/* How runs were clustered into styles. */
#pragma once

#include "lab/analysis/styles.h"
#include "lab/report/markup.h"
#include "runtime/world/run.h"

/* Of many runs only the top of the tree is drawn, and each leaf says how many it stands for. */
void us_dendrogram(us_text *out, const us_styles *styles, const us_run *runs);

/* The sums of squares within and between groups, against their number. */
void us_knee_plot(us_text *out, const us_styles *styles);

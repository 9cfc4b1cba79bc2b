/* Two groups compared, in words and as a section of a page. */
#pragma once

#include "lab/page/markup.h"
#include "lab/statistics/groups/rank_test.h"

/* One plain sentence or two, unescaped. */
void us_put_contrast(us_text *out, const us_contrasts *contrasts, int index);

/* A table, box plots, and a note on the method. */
void us_contrasts_figures(us_text *out, const us_contrasts *contrasts);

/* "exact", or how it was approximated. */
const char *us_rank_method(const us_rank_test *test);

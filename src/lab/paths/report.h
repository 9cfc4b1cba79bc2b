/* What `understudy distance` says of a matrix. */
#pragma once

#include "lab/paths/matrix.h"

/* Fills the answers, the summary and the page. */
bool us_distance_report(us_results *results, const us_run_matrix *m, us_pool *pool,
                        us_error *error);

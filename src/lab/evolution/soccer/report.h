/* What is said of a soccer player's training. */
#pragma once

#include "lab/command/results.h"
#include "lab/evolution/soccer/training.h"

/* Fills the answers, the summary, the table and the page. */
bool us_soccer_training_report(us_results *results, const us_soccer_training *t, us_pool *pool,
                               us_error *error);

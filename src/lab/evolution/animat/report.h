/* What is said of the training of the animat's behaviours. */
#pragma once

#include "lab/command/results.h"
#include "lab/evolution/animat/training.h"

/* Fills the answers, the summary, the table and the page. `trainings` has one for each behaviour,
 * which is NULL if that was kept as it was. */
void us_behaviours_report(us_results *results, const us_behaviour_training *const *trainings);

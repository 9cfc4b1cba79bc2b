/* What an experiment showed: who won, how long the games were, and whether the groups differ. */
#pragma once

#include "lab/command/results.h"
#include "lab/experiment/experiment.h"

bool us_experiment_report(us_experiment *experiment, us_results *results, us_error *error);

/* How much each gap between people and bots counts in a fit. */
#pragma once

#include "lab/playtest/fit/trials.h"

/* Asks that the gaps of the last round be closed, each as firmly as the people's runs pin it down.
 */
void us_evidence_add(const us_trials *trials, us_equations *equations);

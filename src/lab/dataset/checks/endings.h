/* How each recorded run ended, and whether its level allows that. */
#pragma once

#include "lab/dataset/inputs.h"

/* Gives each recording on a level its ending. */
bool us_inputs_settle_endings(us_inputs *inputs, const int *level_of, const us_work *work,
                              us_error *error);

/* Tells of runs that are taken as given up, and of those that pass locked doors. */
bool us_inputs_check_outcomes(const us_inputs *inputs, const us_work *work, us_error *error);

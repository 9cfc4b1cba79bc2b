/* Sets recorded runs on the levels that they name, and takes them through each check. */
#pragma once

#include "lab/dataset/inputs.h"

/* Gathers the recordings into the dataset level by level, and checks each against its level. */
bool us_inputs_place_runs(us_inputs *inputs, bool as_logged, us_error *error);

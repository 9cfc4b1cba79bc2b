/* Loading a command's inputs: its recordings, its levels and its rules, checked against each other.
 */
#pragma once

#include "lab/dataset/inputs.h"

/* Free the inputs even after a failure. With `as_logged`, no sample is moved or added to mark
 * standing. */
bool us_inputs_load(us_inputs *inputs, const us_input_settings *settings, us_paths levels,
                    us_paths runs, bool as_logged, const us_work *work, us_error *error);

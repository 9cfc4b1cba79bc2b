/* Fitting a cast to recordings, from a prior. */
#pragma once

#include "lab/command/option.h"

#include "lab/dataset/inputs.h"

/* Fits a cast to the dataset's runs, leaning on a prior: a file, "none", or NULL for the built-in
 * one. */
bool us_inputs_fit(us_inputs *inputs, const char *prior_path, uint64_t seed, const us_work *work,
                   us_cast *out, us_error *error);

/* Of a path. */
extern const us_option us_prior_option[];

/* Fitting a cast to recordings, from a prior. */
#pragma once

#include "lab/command/option.h"

#include "lab/dataset/inputs.h"

/* The cast that a fit leans on. `path` is a file, NULL for the built-in cast, or "none" for NULL.
 */
bool us_prior_read(us_inputs *inputs, const char *path, const us_work *work, const us_cast **out,
                   us_error *error);

/* Fits a cast to the dataset's runs. */
bool us_inputs_fit(us_inputs *inputs, const us_cast *prior, uint64_t seed, const us_work *work,
                   us_cast *out, us_error *error);

/* Of a path. */
extern const us_option us_prior_option[];

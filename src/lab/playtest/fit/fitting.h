/* Fitting a cast as a request asks for it. */
#pragma once

#include "lab/dataset/inputs.h"

/* Fits a cast to the dataset's runs, leaning on the prior that the request names. */
bool us_inputs_fit(us_inputs *inputs, const us_request *request, us_cast *out, us_error *error);

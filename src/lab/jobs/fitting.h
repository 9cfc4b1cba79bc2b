/* Fitting a cast as a request asks for it. */
#pragma once

#include "lab/jobs/material/material.h"

/* Fits a cast to the study's runs, leaning on the prior that the request names. */
bool us_material_fit(us_material *material, const us_request *request, us_cast *out,
                     us_error *error);

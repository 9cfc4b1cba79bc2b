/* The imitator plays: to settle its mix of shots, to be measured, and to practise. No two of those
 * share a seed. */
#pragma once

#include "lab/imitation/imitation.h"

/* Makes the model, adds the other trials, plays them, and practises if asked. */
bool us_imitation_try(us_imitation *im, us_error *error);

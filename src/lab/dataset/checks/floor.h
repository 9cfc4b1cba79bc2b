/* Whether runs lie on their level as they were played, and the choices that would put them there.
 */
#pragma once

#include "lab/dataset/checks/coordinates.h"

/* Fails if a level's runs, once they are gathered, miss its floor or lie on it the wrong way. */
bool us_inputs_check_floor(const us_inputs *inputs, int entry, const us_coordinates *coordinates,
                           const us_work *work, us_error *error);

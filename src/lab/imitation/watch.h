/* From databases and recordings to the demonstrations that an imitator learns from. */
#pragma once

#include "lab/imitation/imitation.h"

/* Fills the demonstrations, and a trial for each maze that was met. */
bool us_imitation_watch(us_imitation *im, us_paths recordings, us_error *error);

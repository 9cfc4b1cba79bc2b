/* The last step for a draft's devices and doors: they get their cells, and become its logic. */
#pragma once

#include "lab/levels/draft/doors.h"

/* `targets` are those that were placed: no plain door hides one, nor the start. */
bool us_mechanisms_finish(us_draft *draft, us_locks *locks, const us_target *targets, int count,
                          us_error *error);

/* Plots of what each setting does (Zini, 5.8.2 and 5.8.3), and of what the seed does (5.7). */
#pragma once

#include "lab/sweep/sweep.h"

/* The sections on what each setting does, alone and together, and on what the seed does. */
void us_sweep_put_effects(us_text *out, const us_sweep *sweep);

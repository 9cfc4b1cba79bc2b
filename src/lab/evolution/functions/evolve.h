/* `evolve functions`: Hill and van den Hengel's test of an optimiser apart from any game (3.2). */
#pragma once

#include "lab/evolution/evolution.h"

/* A function that is missed is counted, and is no failure. */
bool us_evolve_functions(us_evolution *e, us_error *error);

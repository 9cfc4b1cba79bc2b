/* `evolve soccer`: from the rules to a player's model. */
#pragma once

#include "lab/evolution/evolution.h"

bool us_evolve_soccer(us_evolution *e, us_error *error);

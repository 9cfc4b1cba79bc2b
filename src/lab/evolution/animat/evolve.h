/* `evolve animat`: from recipes to a model of the animat's behaviours. */
#pragma once

#include "lab/evolution/evolution.h"

/* The call's arguments are the recipes' paths, or "animat" for the built-in ones. */
bool us_evolve_animat(us_evolution *e, us_error *error);

/* A picture as a level: dark is wall, a green blot is the start, and red ones are targets. */
#pragma once

#include "lab/levels/draft/draft.h"

bool us_is_floor_plan(us_span bytes);
bool us_floor_plan_read(us_draft *draft, us_error *error);

/* From the settings to the plan of a trip: the level, the bot, and what it has learnt. */
#pragma once

#include "lab/navigation/navigation.h"

/* Fills all of it down to the plan. */
bool us_navigation_read(us_navigation *n, us_error *error);

/* How a level's doors, hazards and mechanisms look to a player of explore. */
#pragma once

#include "runtime/playtest/explore/match.h"

/* Fills in the kind and the lock of a door that is shut. */
void us_explore_show_door(const us_explore_match *match, int lock, us_explore_cell *seen);

/* US_SEEN_HAZARD or US_SEEN_DEADLY, with its harm; else it leaves the cell as it is. */
void us_explore_show_hazard(const us_explore_match *match, int floor, us_explore_cell *seen);

/* The sense US_EXPLORE_DEVICES. */
us_list us_explore_ask_devices(void *self, int32_t seat, const void *request);

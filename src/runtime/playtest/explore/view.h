#pragma once

#include "runtime/playtest/explore/match.h"

/* Brings the match's `viewed` up to date. A second look in one tick costs nothing. */
void us_explore_look(us_explore_match *match);

/* Makes `seen` the floors in sight within so many degrees. */
void us_explore_view(const us_explore_match *match, float arc, us_floor_set *seen);

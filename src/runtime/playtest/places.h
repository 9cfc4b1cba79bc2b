/* Where a floor is, as a designer would say it. */
#pragma once

#include "runtime/playtest/explore/rules.h"
#include "runtime/playtest/words.h"

/*
 * By the level's own names if it can: "in Great hall", "near the key (Gold key)". Else by the shape
 * of the place and where it lies: "in the east room upstairs". North is the top of the map. The
 * rules are in cells.
 */
us_words us_place_name(const us_level *level, const us_explore_rules *rules, int floor);

/* The same with its coordinates: "in the east room, at (30, 4)". */
us_words us_place_name_at(const us_level *level, const us_explore_rules *rules, int floor);

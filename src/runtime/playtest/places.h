/* Where a floor is, as a designer would say it. */
#pragma once

#include "runtime/playtest/explore/rules.h"
#include "runtime/playtest/words.h"

/*
 * By the level's own names if it can: "in Great hall, at (3, 4)", "near the exit, at (3, 4)". Else
 * by the shape of the place and where it lies: "in the east room upstairs, at (3, 4)". North is the
 * top of the map. The rules are in cells. Nothing on the floor `subject` is named, which may be 0.
 */
us_words us_place_name(const us_level *level, const us_explore_rules *rules, int floor,
                       int subject);

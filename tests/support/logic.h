/* Levels with logic, written briefly. */
#pragma once

#include "support/support.h"

/* The level's own counters and locks, by their places in its lists. */
#define OWN(place) (US_KEY_LOCKS + (place))

/* These give a list and its count, for a struct that has them in that order. */
#define LIST(type, ...) (const type[]){__VA_ARGS__}, US_COUNT(((const type[]){__VA_ARGS__}))
#define CONDITIONS(...) LIST(us_condition, __VA_ARGS__)
#define EFFECTS(...) .effects = LIST(us_effect, __VA_ARGS__)
#define COUNTERS(...) .counters = LIST(us_counter, __VA_ARGS__)
#define LOCKS(...) .locks = LIST(us_lock, __VA_ARGS__)
#define MECHANISMS(...) .mechanisms = LIST(us_mechanism, __VA_ARGS__)

#define AT_LEAST(which, value)                                                                     \
    { .counter = (which), .least = (value), .most = US_FULL_COUNTER }
#define IN_CELL(x, y) .low = {x, y}, .high = {(x) + 1, (y) + 1}

/* As furnished_level(), and a digit is a door with that one of the logic's locks. */
const us_level *level_with_logic(const char *rows, us_logic logic);

/* The kinds of level that some recordings cover, or the kind of one level. */
#pragma once

#include "runtime/playtest/explore/rules.h"
#include "runtime/playtest/words.h"

/* Lengths are in seconds at full speed. Each number is the greatest among the levels. */
typedef struct us_scope {
    float seconds;  /* That a usual run takes. */
    float area;     /* Of the floor. */
    float openness; /* That, over the length of the walls. */
    int32_t targets, keys;
    bool heights;
    /* The ways of seeing and moving. */
    bool first_person, all_round, from_above, grid_with_map, grid_without_map;
    bool mechanisms, danger; /* No recording has these, so no cast keeps them. */
} us_scope;

enum { US_MOST_DIFFERENCES = 10 };

/* The rules are in cells. It leaves `seconds` at 0. */
us_scope us_scope_of(const us_level *level, const us_explore_rules *rules);

void us_scope_widen(us_scope *scope, const us_scope *by);

/* Says how a level lies outside what is known, and returns in how many ways. */
int us_scope_differences(const us_scope *level, const us_scope *known, us_words *sentences);

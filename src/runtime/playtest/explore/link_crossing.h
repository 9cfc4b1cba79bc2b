/* How a bot gets over a link. Only one cell leads there, so it sidesteps onto that exactly. */
#pragma once

#include "runtime/playtest/explore/rules.h"

typedef struct us_link_crossing {
    const us_link *link; /* NULL unless one is under way. */
    bool begun;          /* It has stood on the link's first floor. */
    float until;         /* The time at which it gives up. */
} us_link_crossing;

/*
 * Fills in the move and the jump for one tick, in which full speed covers `stride` cells. Returns
 * false, and fills in nothing, once the player has come down on another floor: usually the link's
 * end. It also does when the time is up. Either ends the crossing.
 */
bool us_link_cross(us_link_crossing *crossing, const us_level *level,
                   const us_explore_observation *now, float stride, us_explore_input *input);

/* The same on a grid, from the link's first floor. */
void us_link_hop(const us_level *level, const us_link *link, us_explore_input *input);

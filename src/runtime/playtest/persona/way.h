/* A way that a persona is walking, and the point on it that it makes for. */
#pragma once

#include "runtime/playtest/explore/link_crossing.h"
#include "runtime/playtest/persona/memory.h"

typedef struct us_way {
    const us_player_memory *memory;
    const us_level *level;
    const us_explore_rules *rules;
    float berth; /* In cells. */

    int *floors;
    int length;
    int passed;   /* The floor of the way that it has come to. */
    bool exact;   /* It must get to the very end, as for a target. */
    bool careful; /* After getting stuck: from cell to cell. */
    bool astray;  /* It has come off the way, and cannot walk straight back. */
    bool wading;  /* The next stretch leads through a hazard, which it then does not shun. */
    us_link_crossing crossing;
} us_way;

/* The link from one floor of the way to the next; NULL if that is walked. */
const us_link *us_way_link_after(const us_way *way, int index);

/* The lock of a gate that it takes to be shut, between one floor of a way and the next; or 0. */
int us_way_gate_after(const us_player_memory *memory, const int *floor);

/*
 * Notes its progress, and returns the furthest point up to a span ahead that it can walk straight
 * to. That is moved to the middle of a corridor or doorway, or a berth from the wall of a room. It
 * goes no further than the next link, and begins that when near.
 */
us_vec us_way_aim(us_way *way, const us_explore_observation *now);

/* What is left of a move of so many cells, if hazards stop it as walls do. */
us_vec us_way_keep_safe(const us_way *way, const us_explore_observation *now, us_vec move,
                        float stride);

/* Whether it has learned that the next stretch is shut or too tight. */
bool us_way_is_blocked(const us_way *way, int until);

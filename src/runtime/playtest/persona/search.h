/*
 * A persona's search of its memory for ways. It goes out a step at a time. A link counts as many
 * steps as could be walked in its time, so its far end is held back until then. So is a floor that
 * hurts, by its harm.
 */
#pragma once

#include "runtime/base/random.h"
#include "runtime/playtest/persona/memory.h"

#include <stdlib.h>

enum { US_LONGEST_LINK = 1023 };

/* How a way is picked among equally short ones. */
typedef enum us_way_shape { US_WAY_DIRECT, US_WAY_FEW_BENDS } us_way_shape;

typedef struct us_way_search {
    const us_player_memory *memory;
    const us_level *level;
    const us_explore_rules *rules;
    float span;
    us_way_shape shape;
    float bends_a_span; /* Needless ones, in a way of few bends. */

    int offsets[4]; /* Of the memory's sides, on a flat level. */

    /* Of the last search. A floor's steps from the origin are its mark less `base`, if that is not
     * negative. */
    int origin;
    bool for_things;
    int32_t *marks;
    int32_t base, highest;
    int *queue; /* The floors that it spread over. */
    int queued;
    /* The unsearched floors that it met, and the searched ones with a teleporter that it has never
     * taken; nearest first. */
    int *edges;
    int edge_count;

    /* Where there are heights. */
    int32_t *via; /* By floor: the one whose link led to it, or 0. */
    /* Links that are held back, each plus 1, chained by the step at which they are due. */
    int32_t due[US_LONGEST_LINK + 1], *next_due;

    /* Where there are hazards: the same for floors. */
    int32_t hurting[US_MEMORY_DEADLY + 1], *next_hurting;
} us_way_search;

bool us_way_search_create(us_way_search *search, const us_player_memory *memory,
                          const us_level *level, const us_explore_rules *rules, us_pool *pool,
                          us_error *error);

/* Spreads over searched floor, and lists its edges up to some way past the nearest that was not
 * passed up. The cost goes with the ground between, and not with the level. */
void us_search_edges(us_way_search *search, int from);

/*
 * The nearest floor with one of some US_MEMORY_THINGS, or -1. A pickup counts only within
 * `pickup_steps`. For the others, it supposes on a flat level that unseen cells are floor; else it
 * must know the way. That leads to `approach`: the same floor, unless a wide body has no room
 * there.
 */
int us_search_things(us_way_search *search, int from, int kinds, int pickup_steps, int *approach);

typedef bool us_floor_test(const void *context, int floor);

/* The nearest floor that passes a test, by a way that it knows; or -1. */
int us_search_for(us_way_search *search, int from, us_floor_test *test, const void *context);

/* In steps, were nothing in the way. */
static inline int us_cells_apart(us_cell a, us_cell b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static inline bool us_search_reached(const us_way_search *search, int floor) {
    return search->marks[floor] >= search->base;
}

static inline int us_steps_to(const us_way_search *search, int floor) {
    return search->marks[floor] - search->base;
}

/* Lists the floors from the origin to one that the last search reached, and returns how many.
 * `floors` is room for all of a level's. Without `random` the way has no needless bends. */
int us_trace_way(const us_way_search *search, int goal, us_random *random, int *floors);

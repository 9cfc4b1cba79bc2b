/*
 * The rooms and corridors that a persona has been in. A region is the known floor that slopes up
 * to one crest of the distance from walls, so doorways part regions and a mere bulge does not.
 *
 * What it saw from one region is forgotten together. It forgets as it walks and turns: quickly in
 * fog, sooner among regions that look alike, and not at all with a map.
 */
#pragma once

#include "runtime/playtest/persona/memory.h"
#include "runtime/playtest/persona/traits.h"

/* Past this many, numbers are used again. */
enum { US_MOST_REGIONS = 1024 };

typedef struct us_region {
    int width;         /* The most room on any of its floors. */
    int area;          /* In cells. */
    float life;        /* By the memory's clock: how long what it sees from here is kept. */
    float known_until; /* When the last visit fades. */
    float searches;    /* How often it has had to search it. */
} us_region;

typedef struct us_regions {
    us_player_memory *memory;
    const us_traits *traits;
    const us_explore_rules *rules;
    uint16_t *of; /* By floor: its region, or 0 for none yet. */
    us_region *list;
    int made;
    int current;
    float sameness; /* The share of the others that look like the current one. */
} us_regions;

bool us_regions_create(us_regions *regions, us_player_memory *memory, const us_traits *traits,
                       const us_explore_rules *rules, us_pool *pool, us_error *error);

/* Notes where it now stands, which must be known floor. */
void us_regions_enter(us_regions *regions, int floor, us_random *random);

/* Advances the memory's clock by a walk of so many cells and degrees. */
void us_regions_confuse(us_regions *regions, float walked, float turned);

static inline float us_regions_life(const us_regions *regions) {
    return regions->list[regions->current].life;
}

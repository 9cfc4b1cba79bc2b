/* The logic of the baked level: a lock for each formula, and only the counters that those test. */
#pragma once

#include "runtime/world/sectors/baking.h"

typedef struct us_wiring {
    us_baking *baking;
    us_logic logic;
    int *counters; /* By the map's counter: the level's, or -1 if nothing depends on it. */
    struct us_locks_of_formula {
        int lock, door; /* 0 until they are made. */
    } * made;
    us_lock *locks;
    us_mechanism *mechanisms;
    int32_t *nearest; /* By mechanism of the level, as its zones have them. */
    size_t made_capacity, made_count, lock_capacity, mechanism_capacity, nearest_capacity;
    us_zone_list zones;
    int unmet; /* Enemies with effects that no floor is in sight of. */
} us_wiring;

/* Picks the counters. Free it even after a failure. */
bool us_wiring_start(us_wiring *wiring, us_baking *baking);
void us_wiring_free(us_wiring *wiring);

/* Whether a door's formula tests only counters that the level has. */
bool us_wiring_can_lock(us_wiring *wiring, int formula);

/* The lock of a link or a mechanism, which is 0 for US_ALWAYS; -1 on failure. */
int us_wiring_lock(us_wiring *wiring, int formula);

/* The same for a door, which may open at hand. `footprint` says whether it is hidden. */
int us_wiring_door(us_wiring *wiring, int formula, const us_footprint *footprint);

/* Adds the mechanisms that matter, with their zones. The baker's floors must be finished. */
bool us_wiring_add_mechanisms(us_wiring *wiring, const us_baker *baker);

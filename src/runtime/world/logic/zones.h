/* The floors on which each mechanism works, which are its zone. */
#pragma once

#include "runtime/world/logic/logic.h"

typedef struct us_zones {
    /* The mechanisms that work on floor f are first[f] up to first[f + 1], in rising order. NULL on
     * a level with none. */
    int32_t *first;
    uint16_t *mechanisms;
    /* By mechanism: the floor of its zone that is nearest to it, and where it is seen; 0 if it has
     * none. Teleporters, jump pads and barriers have none, as they have become links. */
    int32_t *floors;
} us_zones;

typedef struct us_zone_range {
    const uint16_t *first, *end;
} us_zone_range;

static inline us_zone_range us_zones_on(const us_zones *zones, int floor) {
    return zones->first ? (us_zone_range){zones->mechanisms + zones->first[floor],
                                          zones->mechanisms + zones->first[floor + 1]}
                        : (us_zone_range){NULL, NULL};
}

static inline bool us_zone_has(const us_zones *zones, int mechanism, int floor) {
    us_zone_range here = us_zones_on(zones, floor);
    for (const uint16_t *m = here.first; m != here.end; m++)
        if (*m == mechanism)
            return true;
    return false;
}

/* Zones in the making. Starts as zeros, and its `entries` are for free(). */
typedef struct us_zone_list {
    struct us_zone_entry {
        int32_t floor, mechanism;
    } * entries;
    size_t count, capacity;
} us_zone_list;

/* In the order of the mechanisms, and no floor twice for one. */
bool us_zone_add(us_zone_list *list, int mechanism, int floor, us_error *error);

/* Fills in all but `floors`. `size` is that of an array that goes by floor. */
bool us_zones_index(us_zones *zones, const us_zone_list *list, size_t size, us_pool *pool,
                    us_error *error);

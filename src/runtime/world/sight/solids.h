/* Sight where there are heights: from the eye, past a level's solids. */
#pragma once

#include "runtime/world/floor_set.h"

/* Whether nothing solid lies between two points, outside their own cells. `shut` is as a grid has
 * it.
 */
bool us_solids_clear(const us_floors *floors, const uint8_t *shut, us_vec3 from, us_vec3 to);

/* Whether a point is in one. */
bool us_solids_hold(const us_floors *floors, const uint8_t *shut, us_vec3 point);

typedef struct us_outlook {
    const us_floors *floors;
    const uint8_t *shut;
    us_vec3 eye;
    float range;        /* As seen from above. */
    float heading, arc; /* In degrees. */
    float aim;          /* A floor is seen if the point so far above it is. */
    /* On a baked level: takes in far ground by strips of 2 to 8 cells, and at most 7 degrees. */
    bool coarse;
} us_outlook;

/*
 * Adds to `seen` the floors in sight. The cost goes with the
 * cells that are looked over. An edge of the view may be half a cell from where us_solids_clear()
 * has it, or in a coarse view a strip.
 */
void us_solids_view(const us_outlook *outlook, us_floor_set *seen);

/* Sight where there are heights: from the eye, past a level's solids. */
#pragma once

#include "runtime/world/floors.h"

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
    uint8_t *listed;    /* By floor. It lists none that is marked here, and marks those it lists. */
    /* NULL; or a grid's `open`, for a view that is far away no finer than 3.6 degrees. */
    const uint8_t *coarse_on;
} us_outlook;

/*
 * Appends to `seen` the floors in sight, and returns their new `count`. The cost goes with the
 * cells that are looked over. An edge of the view may be half a cell from where us_solids_clear()
 * has it.
 */
int us_solids_view(const us_outlook *outlook, int *seen, int count);

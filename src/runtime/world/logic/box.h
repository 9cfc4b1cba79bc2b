/* A mechanism's box, among a level's cells. */
#pragma once

#include "runtime/world/grid.h"
#include "runtime/world/placement.h"
#include "understudy/scene.h"

typedef struct us_cell_box {
    us_vec3 low, high;
} us_cell_box;

/* For a point of a mechanism. A level that is drawn has a placement of zeros. */
us_vec3 us_point_in_cells(const us_placement *placement, const double point[3]);

/* On a level that is drawn it has every height, and is at least the cell that its middle is in. */
us_cell_box us_box_in_cells(const us_placement *placement, const us_mechanism *mechanism);

static inline us_vec us_box_nearest(us_cell_box box, us_vec point) {
    return (us_vec){US_CLAMP(point.x, box.low.x, box.high.x),
                    US_CLAMP(point.y, box.low.y, box.high.y)};
}

/* Returns false to stop. */
typedef bool us_floor_visitor(void *context, int floor);

/* Visits each floor whose middle is within `margin` of a box as seen from above, at any height.
 * Returns false if it was stopped. */
bool us_floors_near(const us_grid *grid, us_cell_box box, float margin, us_floor_visitor *visit,
                    void *context);

/* Whether a body on a floor has some of its height in the box. */
static inline bool us_box_is_level_with(us_cell_box box, float floor, const us_body_rules *body) {
    return floor - body->step <= box.high.z && floor + body->height >= box.low.z;
}

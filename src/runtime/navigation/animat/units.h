/*
 * Lengths and places inside the animat. Lengths are in paces of four body radii each, so that one
 * set of constants serves a body of any size. On a level with the usual rules a pace is a cell.
 */
#pragma once

#include "runtime/base/maths.h"
#include "understudy/senses.h"

enum { US_LAST_STOP = US_STOP_CARRIER };

/* Whether crossing it sets the body down at a place that cannot be felt from the edge. */
static inline bool us_ends_afar(int stop) {
    return stop == US_STOP_GAP || stop == US_STOP_CARRIER;
}

/* How far it expects a jump at full speed to take it. */
#define US_LONGEST_LEAP 5.0f
#define US_BODY_RADIUS 0.25f
/* The most by which two heights on one floor may differ. */
#define US_SAME_FLOOR 0.55f
/* Two places this near have no wall between them, if a body has stood at each. */
#define US_TOUCHING (2 * US_BODY_RADIUS)
/* From the origin. Beyond it a float could not tell one step from the next. */
#define US_FARTHEST 1e6f

/* A place in an area. Area 0 is the host's world. Each other one begins at the exit of a teleporter
 * whose position is not known yet, and so has coordinates of its own. */
typedef struct us_spot {
    us_vec3 at;
    int area;
} us_spot;

/* Whether a body can walk or jump over it to other floor, with no ladder, door or pad. */
static inline bool us_is_an_edge(int stop) {
    return stop == US_STOP_LEDGE || stop == US_STOP_HURDLE || us_ends_afar(stop);
}

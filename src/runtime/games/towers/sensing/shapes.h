/* Shapes in a laser's scan: upright cylinders, and the rectangle that four of them make. In metres.
 */
#pragma once

#include "runtime/base/maths.h"

/* The points that a laser's beams hit, in order. */
typedef struct us_scan_points {
    us_vec from;
    const us_vec *points;
    int count;
} us_scan_points;

/*
 * Finds stretches of points, no wider than `widest`, that stand in front of those to one side at
 * least. Takes each for a cylinder of the radius. Adds their centres to the `found` that there are,
 * up to `most`, and returns how many there are then.
 */
int us_find_cylinders(us_scan_points scan, float radius, float widest, us_vec *centres, int found,
                      int most);

/*
 * Finds three centres whose sides are those of three of the corners, and rebuilds the fourth from
 * them. Moves the corners there, or returns false. None may be half a side from where it was.
 */
bool us_rebuild_rectangle(const us_vec *centres, int count, const us_vec known[4],
                          us_vec corners[4]);

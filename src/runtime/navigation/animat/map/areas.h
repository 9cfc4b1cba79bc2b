/* Where the body is after a teleport. If it cannot tell, it begins a new area with coordinates of
 * its own, which joins the rest once a landmark or the host says where it lies (7.3.5). */
#pragma once

#include "runtime/navigation/animat/map/mapping.h"
#include "runtime/navigation/animat/map/objects.h"

/* Moves the pebbles and objects of one area into another, and the body if it is there. */
void us_areas_join(us_objects *objects, us_mapping *mapping, int from, int into, us_vec3 offset);

/* After a teleport, whose last step ended at the body's position. `told` is where it came out, or
 * NULL. A pad that it has used before tells it as well; otherwise a new area begins. */
void us_areas_teleport(us_objects *objects, us_mapping *mapping, const us_vec3 *told);

/* The host says where the body is, and it has not been teleported. */
void us_areas_locate(us_objects *objects, us_mapping *mapping, us_vec3 told);

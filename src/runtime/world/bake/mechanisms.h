/* The mechanisms that become links: barriers, teleporters and jump pads. */
#pragma once

#include "runtime/world/bake/baker.h"
#include "runtime/world/placement.h"

/* After the baker has found its other links. A level that is drawn has a placement of zeros. */
bool us_baker_link_mechanisms(us_baker *baker, const us_logic *logic, const us_placement *placement,
                              us_error *error);

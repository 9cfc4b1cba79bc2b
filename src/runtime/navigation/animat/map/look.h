/* One look about: all that the map learns from what the body senses where it stands (7.3). */
#pragma once

#include "runtime/navigation/animat/map/mapping.h"

/* Call it every few steps, with the feet on a floor. `come_to` is as for us_mapping_connect(). */
void us_mapping_look(us_mapping *mapping, int come_to);

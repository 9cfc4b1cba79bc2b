/* Turns the move that the orders ask for into the action of one tick. */
#pragma once

#include "runtime/navigation/animat/inside.h"

/* `step` is how far the top speed would take it in this tick, in paces. */
us_animat_action us_locomotion_act(us_animat *animat, us_move_request *request, float seconds,
                                   float step);

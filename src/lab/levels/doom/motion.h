/* Where a sector comes to, given how all of them stand `now`. */
#pragma once

#include "lab/levels/doom/reading.h"

/* After its part in an action. A trip ends where it began, but a door's ends shut. */
us_posture us_sector_after(const us_wad_map *wad, const us_posture *now, const us_action *action,
                           const us_sector_move *move);

/* `trip` may be NULL. */
us_position us_position_on_trip(const us_wad_map *wad, const us_posture *now, const us_action *trip,
                                int sector);

/* Whether doing it again would take a sector further. */
bool us_action_adds_up(const us_action *action);

/* Doors on a plan. A replay opens one through the CSS variable --shut-LOCK, which is its opacity.
 */
#pragma once

#include "lab/levels/maps/looks.h"
#include "lab/levels/maps/sheet.h"

void us_plan_put_doors(us_text *out, const us_sheet *sheet, const us_plan *plan,
                       const us_door_look *looks);

/* For each kind of door that the level has. */
void us_doors_list_keys(const us_level *level, const us_door_look *looks, us_legend *legend);

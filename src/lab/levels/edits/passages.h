/* Where an edit goes, from a place that someone pointed at. Places and rules are in cells. */
#pragma once

#include "lab/levels/edits/edit.h"
#include "runtime/world/logic/box.h"

/* Through the wall that lies straight ahead of a floor, on one of its first four sides. `beyond`
 * gets the floor behind it. False if the wall is too thick, or has no floor behind it. */
bool us_opening_from(const us_level *level, const us_explore_rules *rules, int floor, int side,
                     us_level_edit *edit, int *beyond);
/* Through the nearest wall that can be opened. */
bool us_opening_near(const us_level *level, const us_explore_rules *rules, us_vec3 place,
                     us_level_edit *edit, us_error *error);

/* Across the passage that a floor is in, or beside it where that is narrower. */
bool us_closing_at(const us_level *level, const us_explore_rules *rules, int floor,
                   us_level_edit *edit, us_error *error);

/* Along the ledge that a floor is on. False unless players drop from it. */
bool us_railing_at(const us_level *level, int floor, us_level_edit *edit);

/* What an edit of a passage fills or clears. Baked floors end short of the walls, and this reaches
 * to those. */
us_cell_box us_passage_box(const us_level *level, const us_level_edit *edit);

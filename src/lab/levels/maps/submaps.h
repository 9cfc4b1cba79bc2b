/* What a drawing adds for a level of an editor's maps. */
#pragma once

#include "lab/levels/maps/sheet.h"

/* Frames each of several maps, with its name and its own columns and rows. */
void us_plan_put_submaps(us_text *out, const us_sheet *sheet, const us_plan *plan);

/* Lines where barriers part two cells both ways. Ledges have arrows, as other ways do. */
void us_plan_put_barriers(us_text *out, const us_sheet *sheet, const us_plan *plan);

/* The floor and the walls of a level with no heights. */
#pragma once

#include "lab/levels/maps/sheet.h"

/* Floor that is not in `reached` is cut off. */
void us_flat_draw(const us_sheet *sheet, const us_grid *reached, us_text *under, us_text *over);

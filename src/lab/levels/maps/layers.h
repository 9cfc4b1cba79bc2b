/* What every drawing of a level has: the layer under heat and paths, and the layer over them. */
#pragma once

#include "lab/levels/maps/sheet.h"

/* Writes both once, for a page's drawings to use. Floor that is not in `reached` is cut off. */
void us_layers_define(us_text *out, const us_sheet *sheet, const us_grid *reached);

/* The floor. */
void us_layers_put_under(us_text *out, const us_sheet *sheet);

/* The walls, ways, doors and markers. */
void us_layers_put_over(us_text *out, const us_sheet *sheet);

/* A marker as a legend shows it, about (0, 0) and 20 wide. `kind` may be US_MAP_START. */
enum { US_MAP_START = -1 };
void us_map_marker(us_text *out, int kind, int number);

/* Gives each sign that its plans have, but for the markers. False if memory ran out. */
bool us_layers_list_keys(const us_level *level, us_key_taker *take, void *context);

/* For a level with heights: sentences on how to read its plans. */
us_words us_layers_note(const us_level *level);

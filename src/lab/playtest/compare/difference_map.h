/* A map of where an edit moves the traffic. */
#pragma once

#include "lab/levels/maps/level_map.h"
#include "lab/playtest/compare/edit.h"

/* The whole map of the new level, with its legend: where clearly more or fewer runs pass, and
 * what was edited. */
void us_map_difference(us_text *out, us_map map, const us_edit *edit,
                       const us_playtest_summary *before, const us_heat_map *after);

/* The marks on a plan for stairs to another storey, and for the ways that are not walked. */
#pragma once

#include "lab/levels/maps/sheet.h"

/* A kind of way, beside those of us_link_kind. */
enum { US_WAY_STAIRS = US_LINK_KINDS, US_WAY_KINDS };

void us_plan_put_ways(us_text *out, const us_sheet *sheet, const us_plan *plan);

/* A bit for each kind that a level with heights has marks of. */
unsigned us_ways_of(const us_level *level);

/* A mark as a legend shows it, about (0, 0), and its words there. */
void us_way_put_sample(us_text *out, int kind);
const char *us_way_meaning(int kind);

/* Switches and what they work, enemies, hazards, checkpoints, secrets and regions, on plans. */
#pragma once

#include "lab/levels/maps/sheet.h"

/* The floors of hazards, secrets and regions. */
void us_plan_put_zones(us_text *out, const us_sheet *sheet, const us_plan *plan);

/* A sign for each mechanism, on all the plans at once. */
void us_sheet_put_mechanisms(us_text *out, const us_sheet *sheet);

/* For each kind that the level has. */
void us_mechanisms_list_keys(const us_level *level, us_legend *legend);

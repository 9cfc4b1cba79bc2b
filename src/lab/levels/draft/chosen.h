/* The places and mechanisms that a level's choices list, on a level of cells. */
#pragma once

#include "lab/levels/draft/draft.h"

bool us_draft_add_chosen(us_draft *draft, us_error *error);

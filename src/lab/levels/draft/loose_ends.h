#pragma once

#include "lab/levels/draft/draft.h"
#include "lab/levels/logic/fixtures.h"

/* Once they are wired: warns of the switches that work nothing, and of what stays shut. */
void us_tell_of_loose_ends(us_draft *draft, us_fixture *const *fixtures, size_t count);

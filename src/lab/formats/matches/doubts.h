/* Warnings about results that can be read, but are perhaps not what was meant. */
#pragma once

#include "lab/formats/matches/table.h"

/* `one_sided`: each row is a player and their opponent. */
void us_matches_warn(const us_matches *matches, bool one_sided, const us_work *work);

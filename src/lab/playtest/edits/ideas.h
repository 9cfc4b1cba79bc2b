/* Edits that might mend a playtest's worst findings. */
#pragma once

#include "lab/levels/edits/edit.h"
#include "understudy/playtest.h"

enum { US_FINDINGS_TRIED = 3, US_MOST_IDEAS = 3 * US_FINDINGS_TRIED };

typedef struct us_idea {
    us_level_edit edit;
    int finding;
} us_idea;

typedef struct us_ideas {
    us_idea of[US_MOST_IDEAS];
    int count;
} us_ideas;

/* For the worst that have any: openings nearby that save a long walk, a wall across the mouth of a
 * small dead end that holds nothing, and one along a ledge over a trap. Failing those, a key. */
bool us_find_ideas(const us_playtest_summary *result, us_ideas *ideas, us_error *error);

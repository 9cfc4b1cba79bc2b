/* What came of trying edits on a level. */
#pragma once

#include "lab/playtest/edits/ideas.h"
#include "lab/text/text.h"

/* Starts as {0}. */
typedef struct us_suggestion {
    bool done;
    int tried;  /* Edits that were played. */
    bool helps; /* Whether one of them does, beyond noise. */
    us_idea idea;
    us_text changes; /* What that one does, as lines. */
} us_suggestion;

/* Of one that is done: the edit and the finding that it is for, or that there is none. */
us_sentence us_suggestion_sentence(const us_suggestion *suggestion,
                                   const us_playtest_summary *result);

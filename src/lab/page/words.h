/* Figures as a reader would say them. */
#pragma once

#include "lab/maths/statistics.h"
#include "lab/text/text.h"
#include "runtime/playtest/words.h"

/* "4.5 s", "37 s", "2 min 5 s", "1 h 10 min"; "never" for infinity. */
us_words us_duration(double seconds);

/* "12% to 37%". */
us_words us_percent_range(us_interval shares);

/* "3 targets, 1 exit and 2 keys"; "no target". */
us_words us_goal_words(const us_level *level);

/* "2 gaps and 1 teleport". Nouns whose count is 0 are left out. */
void us_put_counts(us_text *text, const int *counts, const char *const *nouns, int kinds);

/* Frees the drafts, and lists in `sentences` a copy of each that is not empty. */
bool us_keep_sentences(us_text *drafts, int draft_count, const char **sentences, int *count,
                       us_pool *pool, us_error *error);

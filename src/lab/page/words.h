/* Figures as a reader would say them. */
#pragma once

#include "lab/maths/statistics.h"
#include "lab/text/text.h"
#include "runtime/world/level.h"

/* Returned by value, so that `.text` can be used within the expression that asked for it. */
typedef struct us_words {
    char text[400];
} us_words;

/* "4.5 s", "37 s", "2 min 5 s", "1 h 10 min"; "never" for infinity. */
us_words us_duration(double seconds);

/* "37%". Only none is 0% and only all is 100%. */
us_words us_percent(double share);

/* "12% to 37%". */
us_words us_percent_range(us_interval shares);

/* As printf. What does not fit is cut off. */
us_words us_phrase(const char *format, ...) US_PRINTF(1);

us_words us_words_of(const char *text);
us_words us_capitalised(us_words words);

/* "1 run", "4,758 runs". */
us_words us_counted(int count, const char *noun);

/* "target 2", "the exit", "key 1 (red)". */
us_words us_target_words(const us_level *level, int index);

/* "3 targets, 1 exit and 2 keys"; "no target". */
us_words us_goal_words(const us_level *level);

/* "2 gaps and 1 teleport". Nouns whose count is 0 are left out. */
void us_put_counts(us_text *text, const int *counts, const char *const *nouns, int kinds);

/* Frees the drafts, and lists in `sentences` a copy of each that is not empty. */
bool us_keep_sentences(us_text *drafts, int draft_count, const char **sentences, int *count,
                       us_pool *pool, us_error *error);

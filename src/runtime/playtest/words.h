/* The words of which findings and warnings are made. No locale changes them. */
#pragma once

#include "runtime/world/level.h"

/* Returned by value, so that `.text` can be used within the expression that asked for it. */
typedef struct us_words {
    char text[400];
} us_words;

/* "37%". Only none is 0% and only all is 100%. */
us_words us_percent(double share);

/* As printf. What does not fit is cut off. */
us_words us_phrase(const char *format, ...) US_PRINTF(1);

us_words us_words_of(const char *text);
us_words us_capitalised(us_words words);

/* "1 run", "4,758 runs". */
us_words us_counted(int count, const char *noun);

/* "target 2", "the exit", "key 1 (red)". */
us_words us_target_words(const us_level *level, int index);

/* Starts as {0}. It has room for three us_words and what joins them. */
typedef struct us_sentence {
    char text[4 * sizeof(us_words)];
} us_sentence;

/* Appends, as printf. */
void us_sentence_add(us_sentence *sentence, const char *format, ...) US_PRINTF(2);

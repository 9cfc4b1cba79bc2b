/* Text that is built up piece by piece. */
#pragma once

#include "runtime/base/memory.h"

#include <stdarg.h>

/* Starts as {0}. Running out of memory is remembered, so that writers need check only once. */
typedef struct us_text {
    char *bytes;
    size_t length, capacity;
    bool failed;
} us_text;

void us_text_add(us_text *text, const char *bytes, size_t length);
void us_text_put(us_text *text, const char *string);
void us_text_print(us_text *text, const char *format, ...) US_PRINTF(2);

/* Room for `length` more bytes, or NULL. us_text_extend() then takes in those that were written. */
char *us_text_room(us_text *text, size_t length);
void us_text_extend(us_text *text, size_t length);

/* Removes the first `length` bytes. */
void us_text_drop(us_text *text, size_t length);

/* For a terminal: control characters and broken UTF-8 become "?". */
void us_text_put_printable(us_text *text, const char *string);

/* With at most `decimals` (0 to 6) decimals and no trailing zeros, under any locale. */
void us_text_number(us_text *text, double value, int decimals);

/* To so many significant digits, for numbers of any size. Nothing for one that is not finite. */
void us_text_figure(us_text *text, double value, int digits);

/* Always terminated, and valid until the text next changes. */
const char *us_text_string(const us_text *text);

void us_text_clear(us_text *text);
bool us_text_check(const us_text *text, us_error *error);
void us_text_free(us_text *text);

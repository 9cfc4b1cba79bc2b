/* Taking text apart: lines, numbers and characters. */
#pragma once

#include "runtime/base/error.h"

#include <string.h>

/* Part of a longer text; not terminated. */
typedef struct us_span {
    const char *bytes;
    size_t length;
} us_span;

/* For "%.*s" in a message: at most the first 60 bytes. */
#define US_QUOTED(span) (int)((span).length < 60 ? (span).length : 60), (span).bytes

us_span us_span_of(const char *string);
us_span us_span_trimmed(us_span span);

static inline us_span us_span_from(us_span span, size_t offset) {
    return (us_span){span.bytes + offset, span.length - offset};
}

/* At most its first `most` bytes, without splitting a UTF-8 character. */
us_span us_span_cut(us_span span, size_t most);

/* Byte for byte. */
static inline bool us_span_starts(us_span span, const char *start) {
    size_t length = strlen(start);
    return span.length >= length && memcmp(span.bytes, start, length) == 0;
}

bool us_span_equals(us_span a, us_span b);

/* The same on every machine, and in every release, as leagues keep it. */
uint64_t us_span_hash(us_span span, uint64_t seed);

/* Takes the first word from `rest`; an empty one if only spaces are left. */
us_span us_span_word(us_span *rest);

/* A name without its case, spaces and signs, so that "Pos X" is "posx". A long one is cut short. */
typedef struct us_plain {
    char text[64];
} us_plain;

us_plain us_plain_of(us_span name);
us_plain us_plain_name(const char *name);

/* Whether `word` is in a list such as "run runid session". */
bool us_is_among(const char *word, const char *list);

/* Whether the span is the word, in any letter case. */
bool us_span_is(us_span span, const char *word);

/* Takes from the front of `rest` up to the first `separator`, or all of it, and drops that. */
us_span us_span_take(us_span *rest, char separator);

/* Starts as {text}. Lines end in LF, CRLF or CR. */
typedef struct us_lines {
    us_span rest;
    int number; /* Of the line last given, from 1. */
} us_lines;

bool us_next_line(us_lines *lines, us_span *line);

/* Reads a finite decimal number that fills the span, but for spaces around it. */
bool us_read_number(us_span span, double *value);

/* Reads up to `most` numbers parted by commas. Returns how many, or -1 if it is anything else. */
int us_read_numbers(us_span span, double *values, int most);

/* The length of the UTF-8 character that starts the span; 0 if it is not one. */
size_t us_character_length(us_span span);

bool us_is_utf8(us_span span);

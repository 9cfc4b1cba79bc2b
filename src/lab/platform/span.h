/* Bytes that belong to something else, such as a part of a text or a mapped file. */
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

/* Whether the span is the word, in any letter case. */
bool us_span_is(us_span span, const char *word);

/* Takes from the front of `rest` up to the first `separator`, or all of it, and drops that. */
us_span us_span_take(us_span *rest, char separator);

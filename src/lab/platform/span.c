#include "lab/platform/span.h"

#include "runtime/base/random.h"

#include <strings.h>

us_span us_span_of(const char *string) {
    return (us_span){string, strlen(string)};
}

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

us_span us_span_trimmed(us_span span) {
    while (span.length > 0 && is_space(span.bytes[0]))
        span = (us_span){span.bytes + 1, span.length - 1};
    while (span.length > 0 && is_space(span.bytes[span.length - 1]))
        span.length--;
    return span;
}

us_span us_span_cut(us_span span, size_t most) {
    size_t length = span.length < most ? span.length : most;
    while (length > 0 && length < span.length && (span.bytes[length] & 0xc0) == 0x80)
        length--;
    return (us_span){span.bytes, length};
}

bool us_span_is(us_span span, const char *word) {
    return span.length == strlen(word) && strncasecmp(span.bytes, word, span.length) == 0;
}

bool us_span_equals(us_span a, us_span b) {
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

us_span us_span_word(us_span *rest) {
    us_span word = *rest = us_span_trimmed(*rest);
    word.length = 0;
    while (word.length < rest->length && !is_space(word.bytes[word.length]))
        word.length++;
    *rest = us_span_from(*rest, word.length);
    return word;
}

us_span us_span_take(us_span *rest, char separator) {
    const char *end = memchr(rest->bytes, separator, rest->length);
    us_span taken = {rest->bytes, end ? (size_t)(end - rest->bytes) : rest->length};
    size_t used = taken.length + (end != NULL);
    *rest = (us_span){rest->bytes + used, rest->length - used};
    return taken;
}

uint64_t us_span_hash(us_span span, uint64_t seed) {
    uint64_t hash = us_seed_for(seed, span.length);
    for (size_t i = 0; i < span.length; i++)
        hash = us_scramble(hash + (unsigned char)span.bytes[i]);
    return hash;
}

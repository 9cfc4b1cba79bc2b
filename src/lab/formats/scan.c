#include "lab/formats/scan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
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

bool us_span_is(us_span span, const char *word) {
    return span.length == strlen(word) && strncasecmp(span.bytes, word, span.length) == 0;
}

us_span us_span_take(us_span *rest, char separator) {
    const char *end = memchr(rest->bytes, separator, rest->length);
    us_span taken = {rest->bytes, end ? (size_t)(end - rest->bytes) : rest->length};
    size_t used = taken.length + (end != NULL);
    *rest = (us_span){rest->bytes + used, rest->length - used};
    return taken;
}

bool us_next_line(us_lines *lines, us_span *line) {
    us_span rest = lines->rest;
    if (rest.length == 0)
        return false;
    size_t length = 0;
    while (length < rest.length && rest.bytes[length] != '\n' && rest.bytes[length] != '\r')
        length++;
    *line = (us_span){rest.bytes, length};
    size_t used = length + (length < rest.length && rest.bytes[length] == '\r');
    used += used < rest.length && rest.bytes[used] == '\n';
    lines->rest = (us_span){rest.bytes + used, rest.length - used};
    lines->number++;
    return true;
}

bool us_read_number(us_span span, double *value) {
    char digits[64], *end;
    span = us_span_trimmed(span);
    if (span.length == 0 || span.length >= sizeof digits)
        return false;
    memcpy(digits, span.bytes, span.length);
    digits[span.length] = '\0';
    /* strtod alone would also take hexadecimal, "nan" and "inf". */
    if (strspn(digits, "0123456789+-.eE") != span.length)
        return false;
    *value = strtod(digits, &end);
    return *end == '\0' && isfinite(*value);
}

size_t us_character_length(us_span span) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)span.bytes;
    if (span.length == 0 || bytes[0] < 0x80)
        return span.length > 0;
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length > span.length)
        return 0;
    uint32_t code = bytes[0] & (0x7f >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

bool us_is_utf8(us_span span) {
    while (span.length > 0) {
        size_t length = us_character_length(span);
        if (length == 0)
            return false;
        span = (us_span){span.bytes + length, span.length - length};
    }
    return true;
}

#include "lab/text/scan.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

us_plain us_plain_of(us_span name) {
    us_plain plain = {0};
    for (size_t i = 0, length = 0; i < name.length && length + 1 < sizeof plain.text; i++) {
        unsigned char c = (unsigned char)name.bytes[i];
        if (us_span_starts(us_span_from(name, i), "\u00a0") ||
            us_span_starts(us_span_from(name, i), "\ufeff"))
            i += us_character_length(us_span_from(name, i)) - 1;
        else if (isalnum(c) || c >= 0x80)
            plain.text[length++] = (char)(c < 0x80 ? tolower(c) : c);
    }
    return plain;
}

us_plain us_plain_name(const char *name) {
    return us_plain_of(us_span_of(name));
}

bool us_is_among(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)) != NULL; at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

bool us_next_line(us_lines *lines, us_span *line) {
    us_span rest = lines->rest;
    if (rest.length == 0)
        return false;
    /* A stretch at a time, or a file that lacks one of the two would be searched to its end. */
    size_t length = 0;
    for (const char *end = NULL; !end && length < rest.length;) {
        const char *from = rest.bytes + length;
        size_t stretch = rest.length - length < 256 ? rest.length - length : 256;
        const char *feed = memchr(from, '\n', stretch);
        end = memchr(from, '\r', feed ? (size_t)(feed - from) : stretch);
        end = end ? end : feed;
        length += end ? (size_t)(end - from) : stretch;
    }
    *line = (us_span){rest.bytes, length};
    size_t used = length + (length < rest.length && rest.bytes[length] == '\r');
    used += used < rest.length && rest.bytes[used] == '\n';
    lines->rest = (us_span){rest.bytes + used, rest.length - used};
    lines->number++;
    return true;
}

/* Up to 15 digits and a power of ten are both exact, so their quotient is rounded as strtod's is.
 */
static bool read_short_number(us_span span, double *value) {
    static const double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *c = span.bytes, *end = c + span.length, *point = NULL;
    bool negative = c < end && *c == '-';
    uint64_t digits = 0;
    int count = 0;
    for (c += negative; c < end && count < 15; c++) {
        if (*c >= '0' && *c <= '9') {
            digits = digits * 10 + (uint64_t)(*c - '0');
            count++;
        } else if (*c == '.' && !point) {
            point = c;
        } else {
            return false;
        }
    }
    if (c < end || count == 0)
        return false;
    double size = (double)(int64_t)digits / powers[point ? end - point - 1 : 0];
    *value = negative ? -size : size;
    return true;
}

bool us_read_number(us_span span, double *value) {
    if (read_short_number(span, value))
        return true;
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

int us_read_numbers(us_span span, double *values, int most) {
    int count = 0;
    while (span.length > 0)
        if (count == most || !us_read_number(us_span_take(&span, ','), &values[count++]))
            return -1;
    return count;
}

size_t us_character_length(us_span span) {
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)span.bytes,
                                               (utf8proc_ssize_t)span.length, &code);
    return length > 0 ? length : 0;
}

bool us_is_utf8(us_span span) {
    for (size_t length; (length = us_character_length(span)) > 0;)
        span = us_span_from(span, length);
    return span.length == 0;
}

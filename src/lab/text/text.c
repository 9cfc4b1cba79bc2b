#include "lab/text/text.h"

#include "lab/text/scan.h"
#include "runtime/base/maths.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(us_text *text, size_t more) {
    size_t needed = text->length + more + 1;
    if (needed > text->capacity && !us_grow(&text->bytes, &text->capacity, needed, 1, NULL))
        text->failed = true;
    return !text->failed;
}

void us_text_add(us_text *text, const char *bytes, size_t length) {
    if (length == 0 || !make_room(text, length))
        return;
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

char *us_text_room(us_text *text, size_t length) {
    return make_room(text, length) ? text->bytes + text->length : NULL;
}

void us_text_extend(us_text *text, size_t length) {
    assert(text->length + length < text->capacity);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void us_text_drop(us_text *text, size_t length) {
    text->length -= length;
    if (length > 0)
        memmove(text->bytes, text->bytes + length, text->length + 1);
}

void us_text_put(us_text *text, const char *string) {
    us_text_add(text, string, strlen(string));
}

void us_text_print(us_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !make_room(text, length))
        return;
    va_start(arguments, format);
    text->length += vsnprintf(text->bytes + text->length, length + 1, format, arguments);
    va_end(arguments);
}

void us_text_put_printable(us_text *text, const char *string) {
    for (us_span rest = us_span_of(string); rest.length > 0;) {
        const unsigned char *c = (const unsigned char *)rest.bytes;
        size_t length = us_character_length(rest);
        bool control = c[0] < ' ' || c[0] == 0x7f || (c[0] == 0xc2 && c[1] < 0xa0);
        if (length == 0 || control)
            us_text_put(text, "?");
        else
            us_text_add(text, rest.bytes, length);
        length += length == 0;
        rest = (us_span){rest.bytes + length, rest.length - length};
    }
}

void us_text_number(us_text *text, double value, int decimals) {
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    assert(decimals >= 0 && decimals < US_COUNT(scales));
    double scaled = fabs(value) * scales[decimals] + 0.5;
    if (!(scaled < 1e19)) {
        us_text_print(text, "%.0f", value);
        return;
    }
    uint64_t digits = (uint64_t)scaled;
    bool negative = value < 0 && digits > 0;
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char buffer[32], *end = buffer + sizeof buffer, *at = end;
    for (int place = 0; place <= decimals || digits > 0; place++) {
        if (place == decimals && place > 0)
            *--at = '.';
        *--at = (char)('0' + digits % 10);
        digits /= 10;
    }
    if (negative)
        *--at = '-';
    us_text_add(text, at, end - at);
}

void us_text_figure(us_text *text, double value, int digits) {
    int decimals = digits - 1;
    double size = fabs(value);
    for (; size >= 10 && decimals > 0; decimals--)
        size /= 10;
    /* printf takes ten times as long, which tells in a matrix. */
    if (value == 0 || (fabs(value) >= 1 && fabs(value) < 1e15 && decimals <= 6))
        us_text_number(text, value, US_MIN(decimals, 6));
    else if (isfinite(value))
        us_text_print(text, "%.*g", digits, value);
}

const char *us_text_string(const us_text *text) {
    return text->length > 0 ? text->bytes : "";
}

void us_text_clear(us_text *text) {
    text->length = 0;
}

bool us_text_check(const us_text *text, us_error *error) {
    return !text->failed || US_NO_MEMORY(error);
}

void us_text_free(us_text *text) {
    free(text->bytes);
    *text = (us_text){0};
}

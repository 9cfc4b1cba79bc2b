#include "runtime/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

US_PRINTF_LIST(3)
static void fill(us_error *error, us_error_kind kind, const char *format, va_list arguments) {
    if (!error)
        return;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    error->kind = (uint8_t)kind;
}

void us_error_set(us_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(error, US_ERROR_INPUT, format, arguments);
    va_end(arguments);
}

void us_error_set_as(us_error *error, us_error_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(error, kind, format, arguments);
    va_end(arguments);
}

void us_error_locate(us_error *error, const char *format, ...) {
    if (!error)
        return;
    us_error cause = *error;
    char place[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    us_error_set_as(error, cause.kind, "%s: %s", place, cause.message);
}

static us_error spelled_name(const char *name, int length, const us_spelling *how) {
    us_error word;
    us_error_set(&word, "%.*s", length, name);
    for (const char *const *pair = how->renamed; pair && *pair; pair += 2)
        if (strcmp(word.message, pair[0]) == 0)
            us_error_set(&word, "%s", pair[1]);
    for (char *c = word.message; *c; c++)
        if (*c == '-')
            *c = how->between_words;
    return word;
}

void us_error_spell(us_error *error, const us_spelling *spelling) {
    static const us_spelling as_keys = {"\"", "\"", '_', ": ", NULL};
    const us_spelling *how = spelling ? spelling : &as_keys;
    for (size_t at = 0; error && error->message[at]; at++) {
        if (error->message[at] != *US_PARAM)
            continue;
        const us_error marked = *error;
        const char *name = marked.message + at + 1;
        int length = (int)strspn(name, "abcdefghijklmnopqrstuvwxyz-");
        bool equals = name[length] == '=';
        if (length > 0)
            us_error_set_as(error, marked.kind, "%.*s%s%s%s%s%s", (int)at, marked.message,
                            how->before, spelled_name(name, length, how).message, how->after,
                            equals ? how->equals : "", name + length + equals);
    }
}

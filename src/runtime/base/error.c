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

void us_error_spell(us_error *error, const us_spelling *spelling) {
    static const us_spelling as_keys = {"\"", "\"", '_'};
    const us_spelling *how = spelling ? spelling : &as_keys;
    for (char *mark = error ? error->message : NULL; mark && (mark = strchr(mark, *US_PARAM));
         mark++) {
        us_error rest;
        us_error_set(&rest, "%s", mark + 1);
        int length = (int)strspn(rest.message, "abcdefghijklmnopqrstuvwxyz-");
        for (int i = 0; i < length; i++)
            if (rest.message[i] == '-')
                rest.message[i] = how->between_words;
        size_t room = sizeof error->message - (size_t)(mark - error->message);
        if (length > 0 && snprintf(mark, room, "%s%.*s%s%s", how->before, length, rest.message,
                                   how->after, rest.message + length) < 0)
            return;
    }
}

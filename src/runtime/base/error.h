/* Filling a us_error. */
#pragma once

#include "understudy/base.h"

#if defined(__MINGW32__) && !defined(__clang__)
#define US_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#define US_PRINTF_LIST(format_at) __attribute__((format(gnu_printf, format_at, 0)))
#elif defined(__GNUC__)
#define US_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define US_PRINTF_LIST(format_at) __attribute__((format(printf, format_at, 0)))
#else
#define US_PRINTF(format_at)
#define US_PRINTF_LIST(format_at)
#endif

/* The first is of the kind US_ERROR_INPUT. */
void us_error_set(us_error *error, const char *format, ...) US_PRINTF(2);
void us_error_set_as(us_error *error, us_error_kind kind, const char *format, ...) US_PRINTF(3);

/* Puts the place in front of a cause that is already there, and keeps its kind: "PLACE: cause". */
void us_error_locate(us_error *error, const char *format, ...) US_PRINTF(2);

/* These are false, for `return US_FAIL(...)`. As macros they let analysers see that. */
#define US_FAIL(...) (us_error_set(__VA_ARGS__), false)
#define US_FAIL_AT(...) (us_error_locate(__VA_ARGS__), false)
#define US_FAIL_AS(...) (us_error_set_as(__VA_ARGS__), false)
#define US_NO_MEMORY(error) US_FAIL_AS(error, US_ERROR_MEMORY, "out of memory")

/*
 * Marks the name that follows as a parameter's, as in "give " US_PARAM "cell-size 2". The code that
 * fails does not know how its user sets one, so whoever shows the message calls us_error_spell().
 */
#define US_PARAM "\016"

/* How a front end writes a parameter. */
typedef struct us_spelling {
    const char *before, *after;
    char between_words;
    const char *equals; /* In place of "=" straight after a name. */
    const char *const
        *renamed; /* Pairs of a name and what it is called here, then NULL; or NULL. */
} us_spelling;

/* NULL spells them as keys in a file: "cell_size". */
void us_error_spell(us_error *error, const us_spelling *spelling);

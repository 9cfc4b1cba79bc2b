/* Filling a us_error. */
#pragma once

#include "understudy/base.h"

#if defined(__GNUC__)
#define US_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define US_PRINTF(format_at)
#endif

void us_error_set(us_error *error, const char *format, ...) US_PRINTF(2);

/* Puts the place in front of a cause that is already there: "PLACE: cause". */
void us_error_locate(us_error *error, const char *format, ...) US_PRINTF(2);

/* Both are false, for `return US_FAIL(...)`. As macros they let analysers see that. */
#define US_FAIL(...) (us_error_set(__VA_ARGS__), false)
#define US_FAIL_AT(...) (us_error_locate(__VA_ARGS__), false)

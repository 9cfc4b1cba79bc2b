/* Secrets that a server hands out, and checks. */
#pragma once

#include "runtime/base/error.h"

/* A token, or a participant's secret, is so many hex digits. */
enum { US_SECRET_LENGTH = 32 };
#define US_HEX_DIGITS "0123456789abcdef"

/* Fills `out` with so many characters of `alphabet`, whose length is a power of two, from the
 * system's generator. */
bool us_draw_secret(char *out, int length, const char *alphabet, us_error *error);

/* The secret in a header such as "Bearer 01af..."; NULL if it has none. */
const char *us_bearer_secret(const char *authorization);
/* In a time that does not tell how much of it was right. */
bool us_same_secret(const char *a, const char *b);

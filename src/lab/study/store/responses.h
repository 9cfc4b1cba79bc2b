/* What players answered in surveys. */
#pragma once

#include <stddef.h>

typedef struct us_response {
    const char *player, *question, *answer;
} us_response;

typedef struct us_responses {
    us_response *of;
    size_t count, capacity;
} us_responses;

/* An encoder's count, which may wrap. */
#pragma once

#include <stdint.h>

/* The shorter way round, and so negative for a turn backwards. */
static inline float us_counts_between(int32_t before, int32_t now) {
    uint32_t more = (uint32_t)now - (uint32_t)before;
    return more <= INT32_MAX ? (float)more : -(float)(0 - more);
}

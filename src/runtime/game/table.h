/* What the built-in games have in common behind their tables. */
#pragma once

#include <math.h>
#include <stdint.h>

/* For a table's `seats`. */
static inline int32_t us_one_seat(const void *match) {
    (void)match;
    return 1;
}

static inline int32_t us_two_seats(const void *match) {
    (void)match;
    return 2;
}

/* Rounded up, but not for a float's own error: 0.1 s is 6 ticks at 60 a second. */
static inline int us_ticks_in(float seconds, int tick_rate) {
    return (int)ceil((double)seconds * tick_rate - 1e-3);
}

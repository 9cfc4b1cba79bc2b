/* A core for each match, so that no bot gains by threads or loses to another match. */
#pragma once

#include <stdint.h>

typedef struct us_core {
    uint64_t before[16]; /* The cores that the thread had, a bit for each. */
    int number;          /* -1 if none was free. */
} us_core;

/* Keeps this thread, and the programs that it starts, to a core that no other thread has taken. */
us_core us_core_take(void);
void us_core_leave(const us_core *core);

/* A core for each match, so that no bot gains by threads or loses to another match. */
#pragma once

#include <sched.h>

typedef struct us_core {
    cpu_set_t before;
    int number; /* -1 if none was free. */
} us_core;

/* Keeps this thread, and the programs that it starts, to a core that no other thread has taken. */
us_core us_core_take(void);
void us_core_leave(const us_core *core);

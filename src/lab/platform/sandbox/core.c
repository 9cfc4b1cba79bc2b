#include "lab/platform/sandbox/core.h"

#include <assert.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

static_assert(sizeof(cpu_set_t) == sizeof(us_core){0}.before, "a us_core holds a set of cores");

/* The cores are the whole process's, and so is this. */
static atomic_bool taken[CPU_SETSIZE];

/* It starts from the one that it is on, which is the likeliest to be free of other work. */
us_core us_core_take(void) {
    us_core core = {.number = -1};
    cpu_set_t before;
    int first = sched_getcpu();
    if (first < 0 || sched_getaffinity(0, sizeof before, &before) != 0)
        return core;
    memcpy(core.before, &before, sizeof before);
    for (int i = 0; core.number < 0 && i < CPU_SETSIZE; i++) {
        int number = (first + i) % CPU_SETSIZE;
        if (CPU_ISSET(number, &before) && !atomic_exchange(&taken[number], true))
            core.number = number;
    }
    if (core.number >= 0) {
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(core.number, &one);
        sched_setaffinity(0, sizeof one, &one);
    }
    return core;
}

void us_core_leave(const us_core *core) {
    if (core->number < 0)
        return;
    cpu_set_t before;
    memcpy(&before, core->before, sizeof before);
    sched_setaffinity(0, sizeof before, &before);
    atomic_store(&taken[core->number], false);
}

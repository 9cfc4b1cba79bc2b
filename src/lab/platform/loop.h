/* A parallel loop whose results are taken in order, so that no thread count changes them. */
#pragma once

#include "lab/platform/work.h"

/* A step's `slot` names scratch space that is its own from `compute` until `collect` returns. */
typedef bool us_loop_step(void *context, size_t index, int slot, us_error *error);

typedef struct us_loop {
    const char *label; /* For the progress bar. */
    size_t count;
    void *context;
    us_loop_step *compute; /* On any thread, in any order. */
    us_loop_step *collect; /* Optional. One at a time, in order of index. */
} us_loop;

/* Slots are numbered below this. It bounds the results waiting at once, and so the memory. */
int us_loop_slots(const us_work *work);

/* On failure `error` is that of the lowest index that failed. */
bool us_loop_run(const us_work *work, const us_loop *loop, us_error *error);

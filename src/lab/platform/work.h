/* How long work meets the program around it: threads, progress, warnings and stopping. */
#pragma once

#include "runtime/base/memory.h"

#include <stdatomic.h>

typedef struct us_warning {
    char *text; /* As it was shown. */
    /* If it is of a file: that, and the end of `text` that is said of it. Else NULL. */
    char *path;
    const char *said;
} us_warning;

/* Warnings as they were given. Starts as {0}. */
typedef struct us_warnings {
    us_warning *of;
    size_t count, capacity;
} us_warnings;

void us_warnings_free(us_warnings *warnings);

/* {0} is valid: one thread, silent, never stopped. */
typedef struct us_work {
    int threads;
    const atomic_int *stop;                  /* Non-zero ends the work at its next check. */
    bool (*should_stop)(void *stop_context); /* So does true from this, on any thread. */
    void *stop_context;
    /* These three are never called from two threads at once. */
    void (*progress)(void *context, const char *label, size_t done, size_t total);
    void (*warn)(void *context, const char *message);
    void (*alert)(void *context, const char *message); /* For those that nobody may miss. */
    void *context;
    const us_spelling *spelling; /* Of the parameters that warnings name. */
    us_warnings *kept;           /* If set, it gets each warning, whether or not `warn` does. */
    const struct us_kernels *kernels; /* NULL takes the widest vectors that the processor has. */
} us_work;

/* Fails once the work is asked to stop. `work` is a us_work, untyped to serve as a callback. */
bool us_work_may_go_on(const void *work, us_error *error);

/* For use within one step of a loop: one thread, and silent, but stopped with the rest. */
static inline us_work us_work_within(const us_work *work) {
    return (us_work){.threads = 1,
                     .stop = work->stop,
                     .should_stop = work->should_stop,
                     .stop_context = work->stop_context,
                     .spelling = work->spelling,
                     .kernels = work->kernels};
}

/* With no progress bar, for a loop within a longer task that shows its own. */
static inline us_work us_work_unseen(const us_work *work) {
    us_work unseen = *work;
    unseen.progress = NULL;
    return unseen;
}

static inline void us_show_progress(const us_work *work, const char *label, size_t done,
                                    size_t total) {
    if (work->progress)
        work->progress(work->context, label, done, total);
}

/* A message with its parameters spelled, for a report. */
us_error us_spelled(const us_work *work, const char *message);

void us_warn(const us_work *work, const char *format, ...) US_PRINTF(2);
/* "PATH: message", for a report that shows each file's warnings with it. */
void us_warn_of_file(const us_work *work, const char *path, const char *message);
/* A warning about a file that is given even to those who asked for quiet. */
void us_alert(const us_work *work, const char *path, const char *message);

/* Takes threads away until the machine has `bytes_each` for them all. Fails if not even for one. */
bool us_work_fit_memory(us_work *work, double bytes_each, const char *what, us_error *error);

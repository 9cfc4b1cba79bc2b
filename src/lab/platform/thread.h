/* Threads, and locks between them. For steps that can run side by side, see loop.h. */
#pragma once

#include "runtime/base/error.h"

typedef struct us_thread us_thread;

/* NULL on failure. */
us_thread *us_thread_start(void (*run)(void *context), void *context, us_error *error);
/* Waits for its end, and frees it. */
void us_thread_join(us_thread *thread);

/* A mutex, with one condition variable. */
typedef struct us_mutex us_mutex;

/* NULL on failure, which may also be freed. */
us_mutex *us_mutex_create(us_error *error);
void us_mutex_free(us_mutex *mutex);

void us_mutex_lock(us_mutex *mutex);
void us_mutex_unlock(us_mutex *mutex);

/* Unlocks it until another thread calls us_mutex_wake_all(). It may return early, so call it in a
 * loop. */
void us_mutex_wait(us_mutex *mutex);
void us_mutex_wake_all(us_mutex *mutex);

/* A lock that threads get in the order of asking, so that a busy one cannot starve the others. */
#pragma once

#include "lab/platform/thread.h"

/* Starts as {us_mutex_create()}. Free that last. */
typedef struct us_fair_lock {
    us_mutex *mutex;
    uint64_t next, current; /* Tickets. */
} us_fair_lock;

void us_fair_lock_acquire(us_fair_lock *lock);

/* Says whether another thread was waiting. */
bool us_fair_lock_release(us_fair_lock *lock);

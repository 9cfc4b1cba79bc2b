#include "lab/database/fair_lock.h"

#include <assert.h>

void us_fair_lock_acquire(us_fair_lock *lock) {
    us_mutex_lock(lock->mutex);
    for (uint64_t ticket = lock->next++; ticket != lock->current;)
        us_mutex_wait(lock->mutex);
    us_mutex_unlock(lock->mutex);
}

bool us_fair_lock_release(us_fair_lock *lock) {
    us_mutex_lock(lock->mutex);
    assert(lock->current < lock->next);
    bool awaited = ++lock->current != lock->next;
    us_mutex_wake_all(lock->mutex);
    us_mutex_unlock(lock->mutex);
    return awaited;
}

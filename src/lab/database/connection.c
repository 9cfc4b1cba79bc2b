/* Taking turns at a connection that threads share, while its file is still in place. */
#include "lab/database/internal.h"

#include <assert.h>

us_guard *us_store_guard(const us_store *store) {
    return store->owner && store->owner->has_file ? &store->owner->guard : NULL;
}

/* This comes before reading too: SQLite would take the journal of whatever has the name now for its
 * own, and play it back. */
void us_store_check_place(us_store *store) {
    if (us_store_guard(store) && !us_guard_check(us_store_guard(store), &store->error))
        store->failed = true;
}

void us_store_enter(us_store *store) {
    assert(!store->entered);
    if (store->owner)
        us_fair_lock_acquire(&store->owner->lock);
    store->entered = true;
    us_store_check_place(store);
}

bool us_store_leave(us_store *store) {
    assert(store->entered);
    store->entered = false;
    return store->owner && us_fair_lock_release(&store->owner->lock);
}

bool us_store_is_in_place(const us_store *store, us_error *error) {
    if (!us_store_guard(store) || us_guard_is_in_place(us_store_guard(store)))
        return true;
    us_fair_lock_acquire(&store->owner->lock);
    bool ok = us_guard_check(us_store_guard(store), error);
    us_fair_lock_release(&store->owner->lock);
    return ok;
}

/* Transactions, and the checks that each makes of a database that this process keeps. */
#include "lab/database/internal.h"
#include "lab/database/store.h"
#include "lab/platform/machine.h"

#include <sqlite3.h>

/* A writer that kept a reader waiting rests so long, or under load the reader would get one
 * statement for each commit. */
static const double seconds_to_rest = 0.005;

/*
 * Copying over a file leaves it the same file to the system. So each commit of the owner's stores
 * a random stamp, which an older copy or another database will lack. Others' edits leave it be.
 */
static int64_t read_stamp(us_store *store) {
    return us_whole(us_store_row(store, "SELECT value FROM stamp", ""), "value");
}

bool us_store_start_stamping(us_store *store, us_error *error) {
    us_store_begin(store, true);
    store->owner->stamp = store->owner->tried = read_stamp(store);
    return store->owner->stamped = us_store_end(store, error);
}

static void check_stamp(us_store *store) {
    us_store_owner *owner = store->owner;
    int64_t found = read_stamp(store);
    int cause = store->code & 0xff;
    /* A commit that failed at its very end may have taken effect. */
    if (!store->failed && (found == owner->stamp || found == owner->tried)) {
        owner->stamp = owner->tried = found;
    } else if (!store->failed || cause == SQLITE_ERROR || cause == SQLITE_NOTADB ||
               cause == SQLITE_CORRUPT) {
        us_guard_note_overwritten(&owner->guard);
        us_store_check_place(store);
    }
}

void us_store_begin(us_store *store, bool writes) {
    store->failed = store->full = false;
    store->writes = writes;
    if (store->was_awaited)
        us_machine_sleep(seconds_to_rest);
    if (writes && us_store_guard(store))
        us_guard_begin_write(us_store_guard(store));
    us_store_enter(store);
    bool checks = !store->failed && store->owner && store->owner->stamped;
    /* SQLite trusts its cache while a counter is the same, as it may be in another database. */
    if (checks)
        sqlite3_db_release_memory(store->db);
    us_store_execute(store, writes ? "BEGIN IMMEDIATE" : "BEGIN");
    if (checks)
        check_stamp(store);
    store->changes = sqlite3_total_changes64(store->db);
}

static void commit(us_store *store) {
    us_store_owner *owner = store->owner;
    if (owner && owner->stamped && !store->failed &&
        sqlite3_total_changes64(store->db) != store->changes)
        owner->tried = us_whole(
            us_store_row(store, "UPDATE stamp SET value = random() RETURNING value", ""), "value");
    us_store_execute(store, "COMMIT");
    if (owner && !store->failed)
        owner->stamp = owner->tried;
    if (!sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    us_store_check_place(store);
}

void us_store_end_snapshot(us_store *store) {
    commit(store);
    us_store_leave(store);
}

bool us_store_end(us_store *store, us_error *error) {
    if (store->entered) {
        commit(store);
        if (store->writes && us_store_guard(store))
            us_guard_end_write(us_store_guard(store));
        store->was_awaited = us_store_leave(store) && store->writes;
    }
    us_store_release(store, 0);
    return !store->failed || US_FAIL_AS(error, store->error.kind, "%s", store->error.message);
}

void us_store_mark(us_store *store) {
    if (store->writes)
        us_store_execute(store, "SAVEPOINT mark");
}

void us_store_unmark(us_store *store, bool keep) {
    if (store->writes)
        us_store_execute(store, keep ? "RELEASE mark" : "ROLLBACK TO mark; RELEASE mark");
}

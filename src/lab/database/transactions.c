/* Transactions, and the checks that each makes of a database that this process keeps. */
#include "lab/database/internal.h"
#include "lab/platform/machine.h"

#include <assert.h>
#include <sqlite3.h>

/* A writer that kept a reader waiting rests so long, or under load the reader would get one
 * statement for each commit. */
static const double seconds_to_rest = 0.005;

static us_custody *custody_of(const us_store *store) {
    return store->keeper && store->keeper->has_file ? &store->keeper->custody : NULL;
}

/* This comes before reading too: SQLite would take the journal of whatever has the name now for its
 * own, and play it back. */
static void check_place(us_store *store) {
    if (custody_of(store) && !us_custody_check(custody_of(store), &store->error))
        store->failed = true;
}

void us_store_enter(us_store *store) {
    assert(!store->entered);
    if (store->keeper)
        us_fair_lock_acquire(&store->keeper->lock);
    store->entered = true;
    check_place(store);
}

bool us_store_leave(us_store *store) {
    assert(store->entered);
    store->entered = false;
    return store->keeper && us_fair_lock_release(&store->keeper->lock);
}

bool us_store_is_in_place(const us_store *store, us_error *error) {
    if (!custody_of(store) || us_custody_is_in_place(custody_of(store)))
        return true;
    us_fair_lock_acquire(&store->keeper->lock);
    bool ok = us_custody_check(custody_of(store), error);
    us_fair_lock_release(&store->keeper->lock);
    return ok;
}

/*
 * Copying over a file leaves it the same file to the system. So each commit of the keeper's stores
 * a random stamp, which an older copy or another database will lack. Others' edits leave it be.
 */
static int64_t read_stamp(us_store *store) {
    return us_whole(us_store_row(store, "SELECT value FROM stamp", ""), "value");
}

bool us_store_start_stamping(us_store *store, us_error *error) {
    us_store_begin(store, true);
    store->keeper->stamp = store->keeper->tried = read_stamp(store);
    return store->keeper->stamped = us_store_end(store, error);
}

static void check_stamp(us_store *store) {
    us_keeper *keeper = store->keeper;
    int64_t found = read_stamp(store);
    int cause = store->code & 0xff;
    /* A commit that failed at its very end may have taken effect. */
    if (!store->failed && (found == keeper->stamp || found == keeper->tried)) {
        keeper->stamp = keeper->tried = found;
    } else if (!store->failed || cause == SQLITE_ERROR || cause == SQLITE_NOTADB ||
               cause == SQLITE_CORRUPT) {
        us_custody_note_overwritten(&keeper->custody);
        check_place(store);
    }
}

void us_store_begin(us_store *store, bool writes) {
    store->failed = store->full = false;
    store->writes = writes;
    if (store->was_awaited)
        us_machine_sleep(seconds_to_rest);
    if (writes && custody_of(store))
        us_custody_shut(custody_of(store));
    us_store_enter(store);
    bool checks = !store->failed && store->keeper && store->keeper->stamped;
    /* SQLite trusts its cache while a counter is the same, as it may be in another database. */
    if (checks)
        sqlite3_db_release_memory(store->db);
    us_store_execute(store, writes ? "BEGIN IMMEDIATE" : "BEGIN");
    if (checks)
        check_stamp(store);
    store->changes = sqlite3_total_changes64(store->db);
}

static void commit(us_store *store) {
    us_keeper *keeper = store->keeper;
    if (keeper && keeper->stamped && !store->failed &&
        sqlite3_total_changes64(store->db) != store->changes)
        keeper->tried = us_whole(
            us_store_row(store, "UPDATE stamp SET value = random() RETURNING value", ""), "value");
    us_store_execute(store, "COMMIT");
    if (keeper && !store->failed)
        keeper->stamp = keeper->tried;
    if (!sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    check_place(store);
}

void us_store_loosen(us_store *store) {
    commit(store);
    us_store_leave(store);
}

bool us_store_end(us_store *store, us_error *error) {
    if (store->entered) {
        commit(store);
        if (store->writes && custody_of(store))
            us_custody_reopen(custody_of(store));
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

/* What the files of this folder share. */
#pragma once

#include "lab/database/fair_lock.h"
#include "lab/database/guard.h"
#include "lab/database/handle.h"

/* A database that was opened with US_STORE_CREATE has one, which its readers share. */
typedef struct us_store_owner {
    us_fair_lock lock; /* To use the one connection, and all below. */
    us_guard guard;
    bool has_file, stamped;
    int64_t stamp, tried; /* As last committed, and as last written. */
} us_store_owner;

/* A NULL cause takes SQLite's. Only the first failure is kept. */
void us_store_fail(us_store *store, const char *cause);

/* For statements with no arguments and no rows. */
void us_store_execute(us_store *store, const char *sql);

/* NULL unless this command keeps its file. */
us_guard *us_store_guard(const us_store *store);

/* Fails the store if that file has gone. */
void us_store_check_place(us_store *store);

/* Around any use of a connection that may be shared. The first fails the store if its file has
 * gone, and the second says whether another thread was waiting. */
void us_store_enter(us_store *store);
bool us_store_leave(us_store *store);

/* Has every later transaction check that the file is the one that the last wrote. */
bool us_store_start_stamping(us_store *store, us_error *error);

/* A database: opening it, and asking it things. */
#pragma once

#include "lab/database/handle.h"
#include "lab/platform/work.h"

/*
 * Reading never changes what a file holds. Writing is for a short edit, perhaps while another
 * command keeps the file. With the last, this command keeps it, and makes it if need be: no second
 * one can, and each transaction fails once the file has been moved, removed or replaced.
 */
typedef enum us_store_mode { US_STORE_READ, US_STORE_WRITE, US_STORE_CREATE } us_store_mode;

/* A study's. To create, a NULL path is a database in memory. Close it even after a failure. */
bool us_store_open(us_store *store, const char *path, us_store_mode mode, us_error *error);
bool us_store_open_as(us_store *store, const us_schema *schema, const char *path,
                      us_store_mode mode, us_error *error);

/* The same with US_STORE_READ, but they tell the user if part of the data lies beside the file. */
bool us_store_open_to_read(us_store *store, const char *path, const us_work *work, us_error *error);
bool us_store_read_as(us_store *store, const us_schema *schema, const char *path,
                      const us_work *work, us_error *error);

/* For another thread to read a store that this command keeps. They take turns, a transaction at a
 * time. */
void us_store_share(us_store *reader, const us_store *store);
void us_store_close(us_store *store);

/* Whether the file is an SQLite database. */
bool us_is_store(const char *path);

/* Begins a transaction, and forgets any failure. One that only reads sees a single moment. */
void us_store_begin(us_store *store, bool writes);

/* For long reading: until the end, each statement sees a moment of its own, so that writes can
 * come between. */
void us_store_end_snapshot(us_store *store);

/* Commits, or after a failure undoes it all. Frees what was held. When it returns true, all is on
 * the disk, in the database's own file. */
bool us_store_end(us_store *store, us_error *error);

/* Within a transaction: a point to go back to, and leaving it with or without what came since. */
void us_store_mark(us_store *store);
void us_store_unmark(us_store *store, bool keep);

/*
 * Runs one statement, and gives its rows as objects, which are held. `types` has a letter for each
 * argument: s a string, i an int64_t, f a double, j a json_t as text, b a us_span * as a blob,
 * which comes back as a string. A column whose name is in square brackets, as in `AS "[rules]"`, is
 * parsed as JSON and goes without them.
 */
json_t *us_store_rows(us_store *store, const char *sql, const char *types, ...);
#define us_store_row(...) json_array_get(us_store_rows(__VA_ARGS__), 0)

/* Takes over a value, so that it is freed with the rest. NULL is a failure. */
json_t *us_store_hold(us_store *store, json_t *value);

/* Frees what was held since there were `count`, for loops over much data. */
size_t us_store_held(const us_store *store);
void us_store_release(us_store *store, size_t count);

static inline int64_t us_whole(const json_t *row, const char *key) {
    return json_integer_value(json_object_get(row, key));
}

/*
 * What the one command that keeps a database does for its file: it keeps a second such command out,
 * keeps its writes apart from plain copies, and notices when the file has gone.
 */
#pragma once
#include "lab/platform/held_file.h"

#include <stdatomic.h>

typedef struct us_guard {
    const char *path, *real_path; /* As the user named it, and as SQLite has it. */
    us_held_file file;
    bool leased;
    bool lingering; /* Another program has had the file open for longer than a copy takes. */
    atomic_bool lost;
    us_error loss;
} us_guard;

/* Of a file that SQLite has open, and until it closes it. Fails if another command has it. */
bool us_guard_start(us_guard *guard, const char *path, const char *real_path, us_error *error);
/* After SQLite has closed the file, even if that failed. */
void us_guard_end(us_guard *guard);

/* Whether another process guards a file that SQLite has open in this one. */
bool us_guard_is_held_elsewhere(const char *real_path);

/* Around each write. The first waits for copies that are under way; those that start before the
 * second wait in their turn. */
void us_guard_begin_write(us_guard *guard);
void us_guard_end_write(us_guard *guard);

/* Whether the file's name still leads to it, and nothing was found wrong. For any thread. */
bool us_guard_is_in_place(const us_guard *guard);

/* The same, but fails with a message that says where the data is now. A file that has no name left
 * is first saved under a new one. Nothing may be writing. */
bool us_guard_check(us_guard *guard, us_error *error);

/* Makes every later check fail, as the file's content is no longer what was written. */
void us_guard_note_overwritten(us_guard *guard);

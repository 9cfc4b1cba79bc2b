/*
 * What the one command that keeps a database does for its file: it keeps a second such command out,
 * keeps its writes apart from plain copies, and notices when the file has gone.
 */
#pragma once
#include "lab/platform/held_file.h"

#include <stdatomic.h>

typedef struct us_custody {
    const char *path, *real_path; /* As the user named it, and as SQLite has it. */
    us_held_file file;
    bool leased;
    bool lingering; /* Another program has had the file open for longer than a copy takes. */
    atomic_bool lost;
    us_error loss;
} us_custody;

/* Of a file that SQLite has open, and until it closes it. Fails if another command has it. */
bool us_custody_take(us_custody *custody, const char *path, const char *real_path, us_error *error);

/* Whether another process guards a file that SQLite has open in this one. */
bool us_custody_is_taken(const char *real_path);

/* Around each write. The first waits for copies that are under way; those that start before the
 * second wait in their turn. */
void us_custody_shut(us_custody *custody);
void us_custody_reopen(us_custody *custody);

/* Whether the file's name still leads to it, and nothing was found wrong. For any thread. */
bool us_custody_is_in_place(const us_custody *custody);

/* The same, but fails with a message that says where the data is now. A file that has no name left
 * is first saved under a new one. Nothing may be writing. */
bool us_custody_check(us_custody *custody, us_error *error);

/* Makes every later check fail, as the file's content is no longer what was written. */
void us_custody_note_overwritten(us_custody *custody);

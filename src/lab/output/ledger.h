/* A hidden file that says which command wrote each result in its folder, and what it held. */
#pragma once

#include "lab/platform/pending_file.h"

#define US_LEDGER_NAME ".understudy-results"

typedef struct us_ledger_entry {
    uint64_t fingerprint;
    const char *command, *name;
} us_ledger_entry;

/* Starts as {0}. A name may have several entries, while its file is being replaced. */
typedef struct us_ledger {
    const char *folder, *path;
    us_ledger_entry *entries;
    size_t count, capacity;
    FILE *lock;
    us_pool pool;
} us_ledger;

/* Of a file's content, but for carriage returns, which Git adds on Windows. */
uint64_t us_fingerprint(us_span content);

/* The same for an open file of any size, in little memory. `path` is for the message. */
bool us_fingerprint_file(FILE *file, const char *path, uint64_t *fingerprint, us_error *error);

/* A folder without a ledger has an empty one. With `to_change`, other writers wait until it is
 * closed. Close it even after a failure. */
bool us_ledger_open(us_ledger *ledger, const char *folder, bool to_change, us_error *error);

/* The strings are not copied. */
bool us_ledger_add(us_ledger *ledger, us_ledger_entry entry, us_error *error);

/* Removes all the entries of a name. */
void us_ledger_drop(us_ledger *ledger, const char *name);

/* Removes the entries of files that are gone. */
void us_ledger_prune(us_ledger *ledger);

/* Replaces the file, whole. The same entries give the same bytes. */
bool us_ledger_save(us_ledger *ledger, us_error *error);

void us_ledger_close(us_ledger *ledger);

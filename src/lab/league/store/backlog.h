/* Matches that wait to be stored together, as a commit can take longer than a quick match. */
#pragma once

#include "lab/league/store/store.h"

/* Starts as {0}. */
typedef struct us_backlog {
    us_stored_match *of;
    size_t count, capacity;
    double since; /* When the earliest of them began, by us_machine_seconds(). */
    us_pool pool;
} us_backlog;

/* Copies a match that began at `began`. Stores them all once they hold a second of play. */
bool us_backlog_add(us_backlog *backlog, us_store *store, us_stored_match match, double began,
                    us_error *error);

/* Leaves it as {0}, even after a failure. */
bool us_backlog_store(us_backlog *backlog, us_store *store, us_error *error);

#include "lab/database/guard.h"

#include "lab/platform/machine.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool leads_to(const char *path, us_held_file file) {
    return us_same_status(us_status_of(path), us_held_file_status(file));
}

bool us_guard_start(us_guard *guard, const char *path, const char *real_path, us_error *error) {
    *guard = (us_guard){.path = path, .real_path = real_path, .file = us_held_file_find(real_path)};
    us_lock_result result = us_held_file_lock(guard->file);
    if (result == US_LOCK_BUSY)
        return US_FAIL_AS(error, US_ERROR_SYSTEM,
                          "%s: is locked by another run of understudy; stop that one first", path);
    return result == US_LOCK_TAKEN ||
           US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: cannot be written: %s", path, strerror(errno));
}

void us_guard_end(us_guard *guard) {
    us_held_file_let_go(guard->file);
}

bool us_guard_is_held_elsewhere(const char *real_path) {
    us_held_file file = us_held_file_find(real_path);
    bool is_held = us_held_file_is_locked_elsewhere(file);
    us_held_file_let_go(file);
    return is_held;
}

/* Enough for a slow disk. Pages give up on a reply after twenty. */
static double seconds_to_copy(us_held_file file) {
    double seconds = 0.5 + (double)us_held_file_status(file).size / 20e6;
    return seconds < 10 ? seconds : 10;
}

/* Under the lease even cp, which takes no lock, reads the file of one moment. On a file system
 * without leases only SQLite's own locks remain. */
void us_guard_begin_write(us_guard *guard) {
    double deadline = us_machine_seconds() + (guard->lingering ? 0 : seconds_to_copy(guard->file));
    for (;;) {
        us_lock_result result = us_held_file_lease(guard->file);
        guard->leased = result == US_LOCK_TAKEN;
        guard->lingering = result == US_LOCK_BUSY;
        if (!guard->lingering || us_machine_seconds() >= deadline)
            return;
        us_machine_sleep(0.001);
    }
}

void us_guard_end_write(us_guard *guard) {
    if (guard->leased)
        us_held_file_end_lease(guard->file);
    guard->leased = false;
}

bool us_guard_is_in_place(const us_guard *guard) {
    return !guard->lost && leads_to(guard->path, guard->file) &&
           leads_to(guard->real_path, guard->file);
}

/* Fills `name` with that of the copy, which starts with `stem`. */
static bool rescue(us_held_file file, const char *stem, char name[US_PATH_SIZE]) {
    char start[US_PATH_SIZE];
    snprintf(start, sizeof start, "%s-rescued-", stem);
    return us_held_file_copy(file, start, name);
}

static void describe_loss(us_guard *guard) {
    char name[US_PATH_SIZE];
    if (us_held_file_path(guard->file, name))
        us_error_set_as(
            &guard->loss, US_ERROR_SYSTEM,
            "%s: was moved while in use, and all its data is in %s; start again with that",
            guard->path, name);
    /* Its folder may have gone too, or be full. */
    else if (rescue(guard->file, guard->real_path, name) ||
             rescue(guard->file, "/var/tmp/understudy", name))
        us_error_set_as(
            &guard->loss, US_ERROR_SYSTEM,
            "%s: was removed or replaced while in use, so all its data was saved as %s; "
            "start again with that, or delete it",
            guard->path, name);
    else
        us_error_set_as(&guard->loss, US_ERROR_SYSTEM,
                        "%s: was removed or replaced while in use, and no copy could be saved: %s",
                        guard->path, strerror(errno));
    guard->lost = true;
}

bool us_guard_check(us_guard *guard, us_error *error) {
    if (us_guard_is_in_place(guard))
        return true;
    if (!guard->lost)
        describe_loss(guard);
    return US_FAIL_AS(error, guard->loss.kind, "%s", guard->loss.message);
}

void us_guard_note_overwritten(us_guard *guard) {
    us_error_set_as(&guard->loss, US_ERROR_SYSTEM,
                    "%s: was overwritten while in use, and nothing was added to it since; put the "
                    "right file there, and start again",
                    guard->path);
    guard->lost = true;
}

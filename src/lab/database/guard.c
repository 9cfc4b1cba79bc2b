#include "lab/database/guard.h"

#include "lab/platform/machine.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool leads_to(const char *path, us_held_file file) {
    return us_same_status(us_status_of(path), us_held_file_status(file));
}

bool us_custody_take(us_custody *custody, const char *path, const char *real_path,
                     us_error *error) {
    *custody =
        (us_custody){.path = path, .real_path = real_path, .file = us_held_file_find(real_path)};
    us_lock_result result = us_held_file_lock(custody->file);
    if (result == US_LOCK_BUSY)
        return US_FAIL_AS(error, US_ERROR_SYSTEM,
                          "%s: is locked by another run of understudy; stop that one first", path);
    return result == US_LOCK_TAKEN ||
           US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: cannot be written: %s", path, strerror(errno));
}

bool us_custody_is_taken(const char *real_path) {
    return us_held_file_is_locked_elsewhere(us_held_file_find(real_path));
}

/* Enough for a slow disk. Pages give up on a reply after twenty. */
static double seconds_to_copy(us_held_file file) {
    double seconds = 0.5 + (double)us_held_file_status(file).size / 20e6;
    return seconds < 10 ? seconds : 10;
}

/* Under the lease even cp, which takes no lock, reads the file of one moment. On a file system
 * without leases only SQLite's own locks remain. */
void us_custody_shut(us_custody *custody) {
    double deadline =
        us_machine_seconds() + (custody->lingering ? 0 : seconds_to_copy(custody->file));
    for (;;) {
        us_lock_result result = us_held_file_lease(custody->file);
        custody->leased = result == US_LOCK_TAKEN;
        custody->lingering = result == US_LOCK_BUSY;
        if (!custody->lingering || us_machine_seconds() >= deadline)
            return;
        us_machine_sleep(0.001);
    }
}

void us_custody_reopen(us_custody *custody) {
    if (custody->leased)
        us_held_file_end_lease(custody->file);
    custody->leased = false;
}

bool us_custody_is_in_place(const us_custody *custody) {
    return !custody->lost && leads_to(custody->path, custody->file) &&
           leads_to(custody->real_path, custody->file);
}

/* Fills `name` with that of the copy, which starts with `stem`. */
static bool rescue(us_held_file file, const char *stem, char name[US_PATH_SIZE]) {
    char start[US_PATH_SIZE];
    snprintf(start, sizeof start, "%s-rescued-", stem);
    return us_held_file_copy(file, start, name);
}

static void describe_loss(us_custody *custody) {
    char name[US_PATH_SIZE];
    if (us_held_file_path(custody->file, name))
        us_error_set_as(
            &custody->loss, US_ERROR_SYSTEM,
            "%s: was moved while in use, and all its data is in %s; start again with that",
            custody->path, name);
    /* Its folder may have gone too, or be full. */
    else if (rescue(custody->file, custody->real_path, name) ||
             rescue(custody->file, "/var/tmp/understudy", name))
        us_error_set_as(
            &custody->loss, US_ERROR_SYSTEM,
            "%s: was removed or replaced while in use, so all its data was saved as %s; "
            "start again with that, or delete it",
            custody->path, name);
    else
        us_error_set_as(&custody->loss, US_ERROR_SYSTEM,
                        "%s: was removed or replaced while in use, and no copy could be saved: %s",
                        custody->path, strerror(errno));
    custody->lost = true;
}

bool us_custody_check(us_custody *custody, us_error *error) {
    if (us_custody_is_in_place(custody))
        return true;
    if (!custody->lost)
        describe_loss(custody);
    return US_FAIL_AS(error, custody->loss.kind, "%s", custody->loss.message);
}

void us_custody_note_overwritten(us_custody *custody) {
    us_error_set_as(&custody->loss, US_ERROR_SYSTEM,
                    "%s: was overwritten while in use, and nothing was added to it since; put the "
                    "right file there, and start again",
                    custody->path);
    custody->lost = true;
}

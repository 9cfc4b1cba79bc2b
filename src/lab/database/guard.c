#include "lab/database/guard.h"

#include "lab/platform/machine.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* SQLite locks bytes far from this one. Being on the file, it holds under any of its names. */
static const struct flock first_byte = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_len = 1};

static bool leads_to(const char *path, int file) {
    struct stat named, held;
    return stat(path, &named) == 0 && fstat(file, &held) == 0 && named.st_dev == held.st_dev &&
           named.st_ino == held.st_ino;
}

/* SQLite does not tell its descriptor, and a second one would rule out the lease. -1 if none. */
static int descriptor_of(const char *path) {
    for (int file = 0, limit = getdtablesize(); file < limit; file++)
        if (fcntl(file, F_GETFD) == FD_CLOEXEC && leads_to(path, file))
            return file;
    return -1;
}

bool us_custody_take(us_custody *custody, const char *path, const char *real_path,
                     us_error *error) {
    *custody = (us_custody){.path = path, .real_path = real_path, .file = descriptor_of(real_path)};
    struct flock lock = first_byte;
    if (fcntl(custody->file, F_OFD_SETLK, &lock) == 0)
        return true;
    if (errno == EAGAIN || errno == EACCES)
        return US_FAIL(error, "%s: is locked by another run of understudy; stop that one first",
                       path);
    /* SQLite opens for reading alone what it may not write. */
    return US_FAIL(error, "%s: cannot be written: %s", path,
                   strerror(errno == EBADF ? EACCES : errno));
}

bool us_custody_is_taken(const char *real_path) {
    struct flock lock = first_byte;
    return fcntl(descriptor_of(real_path), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

/* Enough for a slow disk. Pages give up on a reply after twenty. */
static double seconds_to_copy(int file) {
    struct stat status = {0};
    fstat(file, &status);
    double seconds = 0.5 + (double)status.st_size / 20e6;
    return seconds < 10 ? seconds : 10;
}

/*
 * Linux grants a write lease only while nobody else has the file open, and then holds up whoever
 * opens it. So cp, which takes no lock, still reads the file of one moment. A file system without
 * leases refuses with another code, and then only SQLite's own locks remain.
 */
void us_custody_shut(us_custody *custody) {
    double deadline =
        us_machine_seconds() + (custody->lingering ? 0 : seconds_to_copy(custody->file));
    for (;;) {
        /* The holder hears of each opening by a signal. Unlike SIGIO, this one does nothing. */
        fcntl(custody->file, F_SETSIG, SIGURG);
        custody->leased = fcntl(custody->file, F_SETLEASE, F_WRLCK) == 0;
        custody->lingering = !custody->leased && errno == EAGAIN;
        if (!custody->lingering || us_machine_seconds() >= deadline)
            return;
        nanosleep(&(struct timespec){0, 1000000}, NULL);
    }
}

void us_custody_reopen(us_custody *custody) {
    if (custody->leased)
        fcntl(custody->file, F_SETLEASE, F_UNLCK);
    custody->leased = false;
}

bool us_custody_is_in_place(const us_custody *custody) {
    return !custody->lost && leads_to(custody->path, custody->file) &&
           leads_to(custody->real_path, custody->file);
}

/* Fills `name` with that of the copy, which starts with `stem`. */
static bool rescue(int file, const char *stem, char name[PATH_MAX]) {
    snprintf(name, PATH_MAX, "%s-rescued-XXXXXX", stem);
    int copy = mkostemp(name, O_CLOEXEC);
    if (copy < 0)
        return false;
    off_t done = 0;
    ssize_t sent = 1;
    while (sent > 0 || (sent < 0 && errno == EINTR))
        sent = sendfile(copy, file, &done, 1 << 24);
    bool ok = sent == 0 && fsync(copy) == 0;
    close(copy);
    if (!ok)
        unlink(name);
    return ok;
}

static void trace(us_custody *custody) {
    char link[40], name[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", custody->file);
    if (readlink(link, name, sizeof name - 1) > 0 && leads_to(name, custody->file))
        us_error_set(&custody->loss,
                     "%s: was moved while in use, and all its data is in %s; start again with that",
                     custody->path, name);
    /* Its folder may have gone too, or be full. */
    else if (rescue(custody->file, custody->real_path, name) ||
             rescue(custody->file, "/var/tmp/understudy", name))
        us_error_set(&custody->loss,
                     "%s: was removed or replaced while in use, so all its data was saved as %s; "
                     "start again with that, or delete it",
                     custody->path, name);
    else
        us_error_set(&custody->loss,
                     "%s: was removed or replaced while in use, and no copy could be saved: %s",
                     custody->path, strerror(errno));
    custody->lost = true;
}

bool us_custody_check(us_custody *custody, us_error *error) {
    if (us_custody_is_in_place(custody))
        return true;
    if (!custody->lost)
        trace(custody);
    return US_FAIL_AS(error, custody->loss.kind, "%s", custody->loss.message);
}

void us_custody_note_overwritten(us_custody *custody) {
    us_error_set(&custody->loss,
                 "%s: was overwritten while in use, and nothing was added to it since; put the "
                 "right file there, and start again",
                 custody->path);
    custody->lost = true;
}

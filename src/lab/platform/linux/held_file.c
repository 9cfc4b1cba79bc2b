#include "lab/platform/held_file.h"

#include "lab/platform/linux/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <unistd.h>

/* SQLite locks bytes far from this one. */
static const struct flock first_byte = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_len = 1};

/* SQLite does not tell its descriptor, and a second one would rule out the lease. */
us_held_file us_held_file_find(const char *path) {
    us_file_status named = us_status_of(path);
    for (int file = 0, limit = getdtablesize(); file < limit; file++)
        if (fcntl(file, F_GETFD) == FD_CLOEXEC && us_same_status(named, us_status_of_handle(file)))
            return (us_held_file){file};
    return (us_held_file){-1};
}

/* The descriptor is SQLite's own. */
void us_held_file_let_go(us_held_file file) {
    (void)file;
}

us_file_status us_held_file_status(us_held_file file) {
    return us_status_of_handle(file.handle);
}

us_lock_result us_held_file_lock(us_held_file file) {
    struct flock lock = first_byte;
    if (fcntl(file.handle, F_OFD_SETLK, &lock) == 0)
        return US_LOCK_TAKEN;
    if (errno == EAGAIN || errno == EACCES)
        return US_LOCK_BUSY;
    /* SQLite opens for reading alone what it may not write. */
    if (errno == EBADF)
        errno = EACCES;
    return US_LOCK_FAILED;
}

bool us_held_file_is_locked_elsewhere(us_held_file file) {
    struct flock lock = first_byte;
    return fcntl(file.handle, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

us_lock_result us_held_file_lease(us_held_file file) {
    /* The holder hears of each opening by a signal. Unlike SIGIO, this one does nothing. */
    fcntl(file.handle, F_SETSIG, SIGURG);
    if (fcntl(file.handle, F_SETLEASE, F_WRLCK) == 0)
        return US_LOCK_TAKEN;
    return errno == EAGAIN ? US_LOCK_BUSY : US_LOCK_FAILED;
}

void us_held_file_end_lease(us_held_file file) {
    fcntl(file.handle, F_SETLEASE, F_UNLCK);
}

bool us_held_file_path(us_held_file file, char path[US_PATH_SIZE]) {
    char link[40];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file.handle);
    ssize_t length = readlink(link, path, US_PATH_SIZE - 1);
    path[length > 0 ? length : 0] = '\0';
    return us_same_status(us_status_of(path), us_held_file_status(file));
}

bool us_held_file_copy(us_held_file file, const char *start, char path[US_PATH_SIZE]) {
    snprintf(path, US_PATH_SIZE, "%sXXXXXX", start);
    int copy = mkostemp(path, O_CLOEXEC);
    if (copy < 0)
        return false;
    off_t done = 0;
    ssize_t sent = 1;
    while (sent > 0 || (sent < 0 && errno == EINTR))
        sent = sendfile(copy, file.handle, &done, 1 << 24);
    bool ok = sent == 0 && fsync(copy) == 0;
    close(copy);
    if (!ok)
        unlink(path);
    return ok;
}

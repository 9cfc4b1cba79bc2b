#include "lab/platform/file_lock.h"

#include "lab/platform/linux/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* Whoever had the lock before may have put another file in this one's place. */
FILE *us_lock_file(const char *path) {
    for (;;) {
        int file = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        /* In a folder that a team shares, it may be someone else's. */
        if (file < 0 && errno == EACCES && us_is_file(path))
            file = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
        if (file < 0)
            return NULL;
        if (flock(file, LOCK_EX) != 0 ||
            us_same_status(us_status_of_handle(file), us_status_of(path))) {
            FILE *stream = fdopen(file, "rb");
            if (!stream)
                close(file);
            return stream;
        }
        close(file);
    }
}

us_lock_result us_lock_folder(us_folder_lock *lock, const char *path) {
    lock->handle = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    lock->is_open = lock->handle >= 0;
    if (!lock->is_open)
        return US_LOCK_FAILED;
    return flock(lock->handle, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK ? US_LOCK_BUSY
                                                                               : US_LOCK_TAKEN;
}

void us_unlock_folder(us_folder_lock *lock) {
    if (lock->is_open)
        close(lock->handle);
    lock->is_open = false;
}

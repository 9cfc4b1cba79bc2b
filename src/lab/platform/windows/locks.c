/* The locks of file_lock.h and held_file.h. */
#include "lab/platform/held_file.h"
#include "lab/platform/windows/system.h"

#include <errno.h>

/* Whoever had the lock before may have put another file in this one's place. */
FILE *us_lock_file(const char *path) {
    for (;;) {
        HANDLE file = us_open_handle(path, GENERIC_READ, OPEN_ALWAYS, 0);
        if (!file || !us_lock_far_byte(file, true) ||
            us_same_status(us_status_of_handle(file), us_status_of(path)))
            return us_stream_of(file, "rb");
        CloseHandle(file);
    }
}

static us_lock_result try_lock(HANDLE file) {
    return us_lock_far_byte(file, false) ? US_LOCK_TAKEN
           : errno == EBUSY              ? US_LOCK_BUSY
                                         : US_LOCK_FAILED;
}

/* A folder takes no lock, so a file in it does. That goes when it is closed. */
us_lock_result us_lock_folder(us_folder_lock *lock, const char *path) {
    char name[US_PATH_SIZE];
    snprintf(name, sizeof name, "%s/.locked", path);
    HANDLE file = CreateFileW(us_wide_path(name).text, GENERIC_READ, 0, NULL, OPEN_ALWAYS,
                              FILE_FLAG_DELETE_ON_CLOSE, NULL);
    *lock = (us_folder_lock){us_check(file != INVALID_HANDLE_VALUE), HandleToLong(file)};
    return lock->is_open ? US_LOCK_TAKEN : errno == EBUSY ? US_LOCK_BUSY : US_LOCK_FAILED;
}

void us_unlock_folder(us_folder_lock *lock) {
    if (lock->is_open)
        CloseHandle(LongToHandle(lock->handle));
    lock->is_open = false;
}

us_held_file us_held_file_find(const char *path) {
    HANDLE file = us_open_handle(path, GENERIC_READ, OPEN_EXISTING, 0);
    return (us_held_file){file ? HandleToLong(file) : -1};
}

void us_held_file_let_go(us_held_file file) {
    if (file.handle != -1)
        CloseHandle(LongToHandle(file.handle));
}

us_file_status us_held_file_status(us_held_file file) {
    return us_status_of_handle(LongToHandle(file.handle));
}

us_lock_result us_held_file_lock(us_held_file file) {
    return try_lock(LongToHandle(file.handle));
}

/* If it gets the lock, that goes when the file is let go. */
bool us_held_file_is_locked_elsewhere(us_held_file file) {
    return try_lock(LongToHandle(file.handle)) == US_LOCK_BUSY;
}

/* Windows has no leases. */
us_lock_result us_held_file_lease(us_held_file file) {
    (void)file;
    return US_LOCK_FAILED;
}

void us_held_file_end_lease(us_held_file file) {
    (void)file;
}

bool us_held_file_path(us_held_file file, char path[US_PATH_SIZE]) {
    us_wide wide;
    return GetFinalPathNameByHandleW(LongToHandle(file.handle), wide.text, US_PATH_SIZE, 0) - 1 <
               US_PATH_SIZE - 1 &&
           us_narrow_path(wide.text, path) &&
           us_same_status(us_status_of(path), us_held_file_status(file));
}

/* SQLite lets nobody remove a file that it has open, so none is ever left without a name. */
bool us_held_file_copy(us_held_file file, const char *start, char path[US_PATH_SIZE]) {
    (void)file, (void)start;
    *path = '\0';
    errno = ENOSYS;
    return false;
}
